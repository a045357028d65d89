import { randomUUID } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { HEARTBEAT_MS, type HolderState } from "./sync-script";

const WANTS_A_SYNC = 256;

/** A provider's slots, of which all processes together may hold only so many. */
export interface Resource {
  /** Resolves with how many of the wanted slots are granted. */
  sync(state: HolderState): Promise<number>;
  /** The holders that hold or want something, by id, so that they can be woken. */
  busy: Map<string, Holder>;
}

interface Want {
  ceiling: number;
  rank: number;
  grant(): void;
  refuse(error: unknown): void;
}

/** This process's slots at one provider. All that changed during one round trip goes in the next. */
export class Holder {
  private readonly id = randomUUID();
  private readonly wants = new Set<Want>();
  private count = 0;
  private known = false;
  private stale = false;
  private syncing = false;
  private heartbeat: NodeJS.Timeout | undefined;
  private closed: Error | undefined;

  constructor(private readonly resource: Resource) {}

  /** Resolves, once fewer than `ceiling` are held, with the function that releases its slot. */
  take(ceiling: number, signal: AbortSignal, rank = 0): Promise<() => void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      if (this.closed) throw this.closed;
      const leave = (): void => {
        this.wants.delete(want);
        signal.removeEventListener("abort", abandon);
      };
      const abandon = (): void => want.refuse(signal.reason);
      const want: Want = {
        ceiling,
        rank,
        grant: (): void => {
          leave();
          resolve(this.hold());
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
    await this.resource.sync({ id: this.id, known: false, count: this.count, wants: 0, ceiling: 0 });
  }

  private hold(): () => void {
    let released = false;
    this.count += 1;
    return (): void => {
      if (released) return;
      released = true;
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
    if (this.closed) return;
    const { id, known, count } = this;
    const asked: Want[] = [];
    for (const want of [...this.wants].sort((a, b) => a.rank - b.rank)) {
      if (asked.length === WANTS_A_SYNC || want.ceiling !== (asked[0] ?? want).ceiling) break;
      asked.push(want);
    }
    const granted = await this.resource.sync({
      id,
      known,
      count,
      wants: asked.length,
      ceiling: asked[0]?.ceiling ?? 0,
    });
    this.known = count + asked.length > 0;
    for (const want of asked.slice(0, granted)) if (this.wants.has(want)) want.grant();
    if (granted === asked.length && this.wants.size > 0) this.stale = true;
  }
}
