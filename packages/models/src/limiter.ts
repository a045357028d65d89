import { Throttle } from "./throttle";

/** A call that is trying again goes before a baseline's call, which goes before a replay's. */
export type Priority = "retry" | "urgent" | "normal";

interface Waiter {
  resolve(release: () => void): void;
  reject(error: unknown): void;
}

/** One run's share of a provider. */
export interface Lane {
  readonly concurrency: number;
  readonly queues: Record<Priority, Waiter[]>;
  held: number;
  lastServed: number;
}

function nextQueue({ queues }: Lane): Waiter[] {
  if (queues.retry.length > 0) return queues.retry;
  return queues.urgent.length > 0 ? queues.urgent : queues.normal;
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
    const lane: Lane = { concurrency, queues: { retry: [], urgent: [], normal: [] }, held: 0, lastServed: 0 };
    this.lanes.add(lane);
    this.resize();
    signal.addEventListener("abort", (): void => {
      this.lanes.delete(lane);
      for (const waiter of Object.values(lane.queues).flatMap((queue) => queue.splice(0))) waiter.reject(signal.reason);
      this.resize();
    });
    return lane;
  }

  /** Resolves with the function that frees the slot. The lane must still be open. */
  acquire(lane: Lane, priority: Priority): Promise<() => void> {
    return new Promise((resolve, reject) => {
      lane.queues[priority].push({ resolve, reject });
      this.fill();
    });
  }

  private resize(): void {
    if (this.lanes.size > 0) this.throttle.ceiling = Math.max(...[...this.lanes].map((lane) => lane.concurrency));
    this.fill();
  }

  private fill(): void {
    while (this.held < this.throttle.limit) {
      const lane = this.neediest();
      if (!lane) return;
      this.held += 1;
      lane.held += 1;
      lane.lastServed = ++this.served;
      nextQueue(lane)
        .shift()
        ?.resolve((): void => {
          this.held -= 1;
          lane.held -= 1;
          this.fill();
        });
    }
  }

  private neediest(): Lane | undefined {
    let best: Lane | undefined;
    for (const lane of this.lanes) {
      if (lane.held >= lane.concurrency || nextQueue(lane).length === 0) continue;
      if (!best || (lane.held - best.held || lane.lastServed - best.lastServed) < 0) best = lane;
    }
    return best;
  }
}
