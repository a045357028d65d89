import { randomUUID } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { HEARTBEAT_MS, type HolderState } from "./sync-script";

const WANTS_A_SYNC = 256;

/** Something of which all processes together may hold only so much. Amounts are whole numbers. */
export interface Resource {
  sync(state: HolderState): Promise<{ granted: number; spent: number }>;
  /** How much is used up for good. Must include whatever was spent under a reservation already released. */
  readSpent(): Promise<number>;
  /** The error for an amount that can never fit. */
  refusal(amount: number, spent: number): Error;
  /** The holders that hold or want something, by id, so that they can be woken. */
  busy: Map<string, Holder>;
}

interface Want {
  amount: number;
  ceiling: number;
  urgent: boolean;
  grant(): void;
  refuse(error: unknown): void;
}

/** This process's reservations of one resource. All that changed during one round trip goes in the next. */
export class Holder {
  private readonly id = randomUUID();
  private readonly wants = new Set<Want>();
  private held = 0;
  private count = 0;
  private known = false;
  private stale = false;
  private syncing = false;
  private heartbeat: NodeJS.Timeout | undefined;
  private closed: Error | undefined;

  constructor(private readonly resource: Resource) {}

  /** Resolves, once `amount` fits under `ceiling`, with the function that releases it. */
  take(amount: number, ceiling: number, signal: AbortSignal, urgent = false): Promise<() => void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      if (this.closed) throw this.closed;
      const leave = (): void => {
        this.wants.delete(want);
        signal.removeEventListener("abort", abandon);
      };
      const abandon = (): void => want.refuse(signal.reason);
      const want: Want = {
        amount,
        ceiling,
        urgent,
        grant: (): void => {
          leave();
          resolve(this.hold(amount));
        },
        refuse: (error: unknown): void => {
          leave();
          reject(error);
          this.wake();
        },
      };
      this.wants.add(want);
      signal.addEventListener("abort", abandon);
      this.wake();
    });
  }

  wake(): void {
    this.stale = true;
    if (!this.syncing && !this.closed) void this.syncWhileStale();
  }

  /** Refuses those who wait, and gives up the place in line. What is still held lapses with the lease. */
  async close(reason: Error): Promise<void> {
    this.closed = reason;
    clearTimeout(this.heartbeat);
    for (const want of this.wants) want.refuse(reason);
    const { id, held, count } = this;
    const spent = await this.resource.readSpent();
    await this.resource.sync({ id, known: false, held, count, spent, wants: [], ceiling: 0 });
  }

  private hold(amount: number): () => void {
    let released = false;
    this.held += amount;
    this.count += 1;
    return (): void => {
      if (released) return;
      released = true;
      this.held -= amount;
      this.count -= 1;
      this.wake();
    };
  }

  private async syncWhileStale(): Promise<void> {
    this.syncing = true;
    clearTimeout(this.heartbeat);
    this.resource.busy.set(this.id, this);
    while (this.stale && !this.closed) {
      await nextTurn();
      this.stale = false;
      await this.sync().catch((error: unknown) => {
        for (const want of this.wants) want.refuse(error);
      });
    }
    this.syncing = false;
    if (this.closed || this.count + this.wants.size === 0) this.resource.busy.delete(this.id);
    else this.heartbeat = setTimeout(() => this.wake(), HEARTBEAT_MS);
  }

  private async sync(): Promise<void> {
    // Taken before `readSpent`, so that a call is always counted: as held, as spent, or for a moment as both.
    const { id, known, held, count } = this;
    const spentSoFar = await this.resource.readSpent();
    if (this.closed) return;
    const asked: Want[] = [];
    for (const want of [...this.wants].sort((a, b) => Number(b.urgent) - Number(a.urgent))) {
      if (asked.length === WANTS_A_SYNC || want.ceiling !== (asked[0] ?? want).ceiling) break;
      asked.push(want);
    }
    const [wants, ceiling] = [asked.map((want) => want.amount), asked[0]?.ceiling ?? 0];
    const { granted, spent } = await this.resource.sync({ id, known, held, count, spent: spentSoFar, wants, ceiling });
    this.known = count + asked.length > 0;
    for (const want of asked.slice(0, granted)) if (this.wants.has(want)) want.grant();
    for (const want of this.wants) {
      if (spent + want.amount > want.ceiling) want.refuse(this.resource.refusal(want.amount, spent));
    }
    if (granted === asked.length && this.wants.size > 0) this.stale = true;
  }
}
