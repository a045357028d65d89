const SOONEST_OVERDUE_MS = 30_000;
/** What OpenAI says to allow a call on its flex tier. */
const FLEX_OVERDUE_MS = 900_000;
/** How many times the slowest answer so far a reply may take. */
const OVERDUE_FACTOR = 3;
const LOOK_MS = 250;

interface PendingReply {
  model: string;
  sentAt: number;
  leastMs: number;
  giveUp(): void;
}

/** A run's requests that await their replies. */
export class PendingReplies {
  private readonly pending = new Set<PendingReply>();
  private readonly slowestMs = new Map<string, number>();

  /** Once `resumed` aborts, each is given up as soon as it is overdue. */
  constructor(resumed?: AbortSignal) {
    resumed?.addEventListener("abort", this.giveUpOverdue);
  }

  /** `send` must fail once its signal aborts. */
  async track<Reply extends object>(
    model: string,
    flex: boolean,
    send: (givenUp: AbortSignal) => Promise<Reply>,
  ): Promise<Reply> {
    const waiting = new AbortController();
    const giveUp = (): void => waiting.abort();
    const request = { model, sentAt: Date.now(), leastMs: flex ? FLEX_OVERDUE_MS : SOONEST_OVERDUE_MS, giveUp };
    this.pending.add(request);
    const outcome = await send(waiting.signal).finally(() => this.pending.delete(request));
    if (!("fault" in outcome))
      this.slowestMs.set(model, Math.max(this.slowestMs.get(model) ?? 0, Date.now() - request.sentAt));
    return outcome;
  }

  overdue(): PendingReply[] {
    const now = Date.now();
    return [...this.pending].filter(
      ({ model, sentAt, leastMs }) =>
        now - sentAt > Math.max(leastMs, OVERDUE_FACTOR * (this.slowestMs.get(model) ?? 0)),
    );
  }

  private readonly giveUpOverdue = (): void => {
    for (const { giveUp } of this.overdue()) giveUp();
    if (this.pending.size > 0) setTimeout(this.giveUpOverdue, LOOK_MS).unref();
  };
}
