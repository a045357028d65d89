const LEAST_REFUSALS = 5;
const LEAST_WINDOW = 20;
const CUT_AT_SHARE = 0.2;
const GROW_AT_SHARE = 0.1;

/**
 * How many calls at once a provider accepts, learnt from its 429s. It goes by their share of the requests sent, not each
 * one, because a provider that refuses a few at random is no better off with fewer calls.
 */
export class Throttle {
  /** The most that any run wants. */
  ceiling = 1;
  private learnt = Number.POSITIVE_INFINITY;
  private cuts = 0;
  private sent = 0;
  private answered = 0;
  private refused = 0;

  get limit(): number {
    return Math.min(this.learnt, this.ceiling);
  }

  /** Returns a ticket, so that requests sent before a cut cannot cause another. */
  onSend(): number {
    this.sent += 1;
    return this.cuts;
  }

  onRateLimit(ticket: number): void {
    if (ticket !== this.cuts) return;
    this.refused += 1;
    if (this.refused < Math.max(LEAST_REFUSALS, CUT_AT_SHARE * Math.max(this.sent, this.limit))) return;
    this.learnt = Math.max(1, Math.floor(this.limit * 0.7));
    this.cuts += 1;
    this.startWindow();
  }

  onAnswer(): void {
    this.answered += 1;
    if (this.answered < (this.refused === 0 ? this.limit : Math.max(this.limit, LEAST_WINDOW))) return;
    if (this.refused <= GROW_AT_SHARE * this.sent) {
      const grown = Math.ceil(this.limit * 1.15);
      this.learnt = grown >= this.ceiling ? Number.POSITIVE_INFINITY : grown;
    }
    this.startWindow();
  }

  private startWindow(): void {
    this.sent = 0;
    this.answered = 0;
    this.refused = 0;
  }
}
