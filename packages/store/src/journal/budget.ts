import { randomUUID } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { type Budget, budgetSpentError, type Settle } from "@ceteris/models";
import type { Database } from "../database/open";
import { restateHold, type Spender, type Standing } from "./holds";

const HEARTBEAT_MS = 500;
/** How soon to ask again for money that others hold. */
const WAITING_MS = 50;
/** The share held beyond the calls in flight, so that the next calls needn't wait for the database. */
const SPARE = 0.25;

/** A call that just fits here might just not fit by the database's sums, and wait for ever. */
const ROUNDING_USD = 1e-9;

interface Want {
  usd: number;
  grant(): void;
  refuse(error: unknown): void;
}

/**
 * One process's part of a budget that is kept in the database. Its stored hold always covers `reserved + room + lost`,
 * and the budget always has room for its stored hold.
 */
export class StoredBudget implements Budget {
  readonly isCapped: boolean;
  private readonly id = randomUUID();
  private readonly wants = new Set<Want>();
  private calls = 0;
  private reserved = 0;
  /** Granted, and in no call's use. */
  private room = 0;
  private lost = 0;
  private stale = false;
  private syncing: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;

  /** `payer` names the run whose budget it is, where that is another. */
  constructor(
    private readonly database: Pick<Database, "transaction">,
    private readonly spender: Spender & { payer?: string },
  ) {
    this.isCapped = spender.capUsd !== null;
  }

  reserve(usd: number, signal: AbortSignal): Promise<Settle> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const leave = (): void => {
        this.wants.delete(want);
        signal.removeEventListener("abort", abandon);
      };
      const abandon = (): void => {
        this.wants.delete(want);
        // A grant may be on its way, and the run must not end before that is given back.
        void this.wake().then(() => reject(signal.reason));
      };
      const want: Want = {
        usd,
        grant: (): void => {
          leave();
          resolve(this.hold(usd));
        },
        refuse(error: unknown): void {
          leave();
          reject(error);
        },
      };
      this.wants.add(want);
      signal.addEventListener("abort", abandon);
      this.serve();
    });
  }

  private serve(): void {
    this.grantFromRoom();
    if (this.wants.size > 0) void this.wake();
  }

  private grantFromRoom(): void {
    for (const want of this.wants) {
      if (want.usd > this.room) return;
      want.grant();
    }
  }

  private hold(usd: number): Settle {
    let settled = false;
    this.calls += 1;
    this.reserved += usd;
    this.room -= usd;
    return async (costUsd: number, possibleUsd = 0): Promise<void> => {
      if (settled) return;
      settled = true;
      this.calls -= 1;
      this.reserved = this.calls === 0 ? 0 : this.reserved - usd;
      this.lost += possibleUsd;
      // A call that cost more than its worst case has used money that was never granted.
      this.room = costUsd > usd ? 0 : this.room + usd - costUsd - possibleUsd;
      this.serve();
      if (this.calls === 0) await this.wake();
    };
  }

  /** Resolves once the database has the state as it is now, or has failed to take it. */
  private wake(): Promise<void> {
    this.stale = true;
    const now = this.syncing ? this.syncing.then(() => this.syncing) : undefined;
    this.syncing ??= this.syncSoon();
    return now ?? this.syncing;
  }

  private async syncSoon(): Promise<void> {
    clearTimeout(this.timer);
    await nextTurn();
    this.stale = false;
    await this.sync().catch((error: unknown) => {
      for (const want of this.wants) want.refuse(error);
    });
    this.syncing = this.stale ? this.syncSoon() : undefined;
    if (this.syncing || this.calls + this.wants.size === 0) return;
    this.timer = setTimeout(() => this.wake(), this.wants.size > 0 ? WAITING_MS : HEARTBEAT_MS);
  }

  private async sync(): Promise<void> {
    const asked = [...this.wants];
    const wanted = asked.reduce((sum, { usd }) => sum + usd, 0);
    const spare = SPARE * (this.reserved + wanted);
    // Two holders that each kept a part of what their next call needs could wait on each other for ever.
    this.room = asked.length > 0 ? 0 : Math.min(this.room, spare);
    const standing = await restateHold(this.database.transaction, this.spender, {
      id: this.id,
      openUsd: this.reserved + this.room,
      lostUsd: this.lost,
      leastUsd: asked[0]?.usd ?? 0,
      mostUsd: wanted + spare - this.room,
    });
    this.room += standing.grantedUsd;
    this.grantFromRoom();
    this.refuseHopeless(standing);
  }

  private refuseHopeless({ capUsd, costUsd, possibleUsd }: Standing): void {
    if (capUsd === null) return;
    for (const want of this.wants) {
      if (costUsd + possibleUsd + want.usd > capUsd - ROUNDING_USD)
        want.refuse(budgetSpentError({ capUsd, costUsd, possibleUsd, payer: this.spender.payer }, want.usd));
    }
  }
}
