import { Throttle } from "./throttle";

/** How soon a branch needs its calls answered. */
export interface Urgency {
  /** Goes first at the limiter. Baseline games are urgent, because replays wait on them. */
  urgent: boolean;
  /** The steps that a replay still has to play, the present one included, counted up to `most`. */
  stepsLeft?(most: number): number;
}

/** The lowest rank goes first: a call that is trying again, then an urgent one, then the rest by when they are due. */
export const RETRY = -2;
const URGENT = -1;
const LAST_STEPS = 5;
/** It adds up to a minute at the very last step, which is well short of the five that providers keep a prompt cached. */
const YIELD_MS_A_STEP = 15_000;

/**
 * A replay's last steps yield to calls that have longer chains behind them. A run then ends on many short chains,
 * which fill the provider, and not on a few long ones.
 */
export function rankOf({ urgent, stepsLeft }: Urgency): number {
  if (urgent) return URGENT;
  return performance.now() + YIELD_MS_A_STEP * (LAST_STEPS - Math.max(1, stepsLeft?.(LAST_STEPS) ?? LAST_STEPS));
}

/** A limit on calls in flight at one provider, across processes. */
export interface SharedSlots {
  /**
   * Taken after the local slot. Resolves with the function that frees it, which may be called twice, once fewer than
   * `limit` are held. Rejects, holding nothing, when `signal` aborts first. Of this process's calls the lowest `rank` goes first.
   */
  acquire(provider: string, limit: number, signal: AbortSignal, rank?: number): Promise<() => void>;
}

interface Waiter {
  rank: number;
  resolve(release: () => void): void;
  reject(error: unknown): void;
}

/** One run's share of a provider. */
export interface Lane {
  readonly concurrency: number;
  /** By rank, and within a rank in the order of arrival. */
  readonly queue: Waiter[];
  held: number;
  lastServed: number;
}

/** The slots of one provider in this process. A freed slot goes at once to the run that holds the fewest. */
export class Limiter {
  readonly throttle = new Throttle();
  private readonly lanes = new Set<Lane>();
  private held = 0;
  private served = 0;

  /** Opens a lane until `signal` aborts, when the calls waiting in it are rejected with the signal's reason. */
  join(concurrency: number, signal: AbortSignal): Lane {
    signal.throwIfAborted();
    const lane: Lane = { concurrency, queue: [], held: 0, lastServed: 0 };
    this.lanes.add(lane);
    this.resize();
    signal.addEventListener("abort", (): void => {
      this.lanes.delete(lane);
      for (const waiter of lane.queue.splice(0)) waiter.reject(signal.reason);
      this.resize();
    });
    return lane;
  }

  /** Resolves with the function that frees the slot, once however often it is called. The lane must still be open. */
  acquire(lane: Lane, rank: number): Promise<() => void> {
    return new Promise((resolve, reject) => {
      lane.queue.splice(lane.queue.findLastIndex((other) => other.rank <= rank) + 1, 0, { rank, resolve, reject });
      this.fill();
    });
  }

  private resize(): void {
    if (this.lanes.size > 0) this.throttle.ceiling = Math.max(...[...this.lanes].map((lane) => lane.concurrency));
    this.fill();
  }

  private fill(): void {
    while (this.held < this.throttle.limit) {
      const lane = this.nextLane();
      if (!lane) return;
      this.held += 1;
      lane.held += 1;
      lane.lastServed = ++this.served;
      let isHeld = true;
      lane.queue.shift()?.resolve((): void => {
        if (!isHeld) return;
        isHeld = false;
        this.held -= 1;
        lane.held -= 1;
        this.fill();
      });
    }
  }

  private nextLane(): Lane | undefined {
    let best: Lane | undefined;
    for (const lane of this.lanes) {
      if (lane.held >= lane.concurrency || lane.queue.length === 0) continue;
      if (!best || (lane.held - best.held || lane.lastServed - best.lastServed) < 0) best = lane;
    }
    return best;
  }
}
