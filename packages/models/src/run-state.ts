import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "@ceteris/input";
import type { Budget } from "./budget";
import type { WithEntries } from "./entry";
import { StoppedError } from "./errors";
import { FailureRate } from "./failure-rate";
import { FixedSettings, type FixedSettingsStore } from "./fixed";
import { InvalidAnswerCounter } from "./invalid-answers";
import type { Lane, Limiter } from "./limiter";
import { PendingReplies } from "./pending-replies";
import type { Price } from "./prices";

export interface RunOptions extends WithEntries {
  run: string;
  seed: number;
  /** Calls in flight at each provider. */
  concurrency: number;
  /** By model. They come before the listed prices. */
  prices: Record<string, Price>;
  budget: Budget | null;
  /** Without it, the settings of the first answers hold only until the run is closed. */
  fixed?: FixedSettingsStore;
  signal: AbortSignal;
  /** Aborts when the run is resumed, so that it no longer waits for overdue replies. */
  resumed?: AbortSignal;
}

export interface Activity {
  /** Sent, and holding a slot. */
  inFlight: number;
  /** Those of them that have taken far longer than the model's answers do. */
  overdue: number;
  waiting: number;
  /** The run's concurrency, or less while a provider is limiting it. */
  limit: number;
  /** Set while at least as many calls are waiting to try again as are in flight. */
  waitingFor: null | "rate_limit" | "outage";
  /** When the first of those tries again, in milliseconds since the epoch. */
  retryAt: number | null;
  /** A line for the user while an `hf/` model that the run waits for is set up, downloaded or loaded. */
  preparing: string | null;
}

interface Delay {
  reason: "rate_limit" | "outage";
  until: number;
}

/** What the calls of one run in this process share. */
export class RunState {
  readonly invalidAnswers = new InvalidAnswerCounter();
  readonly fixed: FixedSettings;
  readonly pending: PendingReplies;
  /** By model, the most in US$ by which a call has passed what was thought to be its worst case. */
  readonly overruns = new Map<string, number>();
  private readonly failureRates = new Map<string, FailureRate>();
  /** Calls begun and not ended, those of them in flight, and those that have freed their slots and are being journaled. */
  readonly calls = { open: 0, inFlight: 0, storing: 0 };
  private readonly controller = new AbortController();
  private readonly lanes = new Map<Limiter, Lane>();
  private readonly delays = new Set<Delay>();
  /** Aborts when the run stops or pauses. Its reason is the error that waiting calls throw. */
  readonly halted: AbortSignal = this.controller.signal;

  constructor(readonly options: RunOptions) {
    this.fixed = new FixedSettings(options.fixed);
    this.pending = new PendingReplies(options.resumed);
    setMaxListeners(0, this.halted);
    if (options.signal.aborted) this.stop();
    else options.signal.addEventListener("abort", this.stop);
  }

  readonly stop = (): void => this.halt(new StoppedError("The run was stopped."));

  /** Only the first reason is kept. */
  private halt(reason: unknown): void {
    this.options.signal.removeEventListener("abort", this.stop);
    this.controller.abort(reason);
  }

  /** The error that a call should throw. A pause in one call pauses them all. */
  failWith(error: unknown): unknown {
    if (errorCode(error) === "paused") this.halt(error);
    const interrupted =
      ["paused", "stopped"].includes(String(errorCode(error))) || (error as Error)?.name === "AbortError";
    return interrupted && this.halted.aborted ? this.halted.reason : error;
  }

  failureRateOf(model: string): FailureRate {
    const rate = this.failureRates.get(model) ?? new FailureRate();
    this.failureRates.set(model, rate);
    return rate;
  }

  laneAt(limiter: Limiter): Lane {
    this.halted.throwIfAborted();
    const lane = this.lanes.get(limiter) ?? limiter.join(this.options.concurrency, this.halted);
    this.lanes.set(limiter, lane);
    return lane;
  }

  async wait(reason: Delay["reason"], milliseconds: number): Promise<void> {
    const delay = { reason, until: Date.now() + milliseconds };
    this.delays.add(delay);
    try {
      await sleep(milliseconds, undefined, { signal: this.halted });
    } finally {
      this.delays.delete(delay);
    }
  }

  activity(preparing: string | null): Activity {
    const { open, inFlight, storing } = this.calls;
    const limits = [...this.lanes.keys()].map(({ throttle }) => throttle.limit);
    const next = this.delays.size >= inFlight ? [...this.delays].sort((a, b) => a.until - b.until)[0] : undefined;
    return {
      inFlight,
      overdue: this.pending.overdue().length,
      waiting: open - inFlight - storing,
      limit: Math.min(this.options.concurrency, ...limits),
      waitingFor: next?.reason ?? null,
      retryAt: next?.until ?? null,
      preparing,
    };
  }
}
