import { EventEmitter, once } from "node:events";
import { PauseError } from "./errors";

/**
 * Ends a reservation, once `costUsd` is stored with its call. `possibleUsd` may have been billed besides, and stays
 * held. The last of a run's calls waits until that is on record.
 */
export type Settle = (costUsd: number, possibleUsd?: number) => Promise<void> | void;

/** An account of a run's spending that counts calls in flight, with or without a cap. */
export interface Budget {
  readonly isCapped: boolean;
  /**
   * Sets aside a call's worst case. Waits while only other reservations are in the way. Throws `PauseError("budget")`
   * when what is or may be spent, plus `usd`, exceeds the cap. Rejects, holding nothing, when `signal` aborts first.
   */
  reserve(usd: number, signal: AbortSignal): Promise<Settle>;
}

const dollars = (usd: number): string => `$${Number(usd.toPrecision(4))}`;

interface Spending {
  capUsd: number;
  costUsd: number;
  possibleUsd: number;
  /** The run whose budget it is, where that is another. */
  payer?: string;
}

export function budgetSpentError({ capUsd, costUsd, possibleUsd, payer }: Spending, nextUsd: number): PauseError {
  const spent = `${dollars(costUsd)} of the ${dollars(capUsd)} budget${payer ? ` of "${payer}"` : ""} is spent`;
  const possible = possibleUsd > 0 ? `, calls that got no reply may have cost ${dollars(possibleUsd)} more` : "";
  const remedy = payer
    ? "Raise that budget, or give this run one of its own, and resume."
    : "Raise `budgetUsd` and resume.";
  return new PauseError("budget", `${spent}${possible}, and the next call could cost ${dollars(nextUsd)}. ${remedy}`);
}

/** A budget in memory, for calls that belong to no stored run. */
export function localBudget(given: { capUsd: number; spentUsd: number }): Budget & { possibleUsd(): number } {
  const spending = { capUsd: given.capUsd, costUsd: given.spentUsd, possibleUsd: 0 };
  const holds = new Set<{ usd: number }>();
  const events = new EventEmitter().setMaxListeners(0);
  const leftUsd = (): number => spending.capUsd - spending.costUsd - spending.possibleUsd;

  async function reserve(usd: number, signal: AbortSignal): Promise<Settle> {
    signal.throwIfAborted();
    while ([...holds].reduce((sum, hold) => sum + hold.usd, usd) > leftUsd()) {
      if (usd > leftUsd()) throw budgetSpentError(spending, usd);
      await once(events, "settled", { signal }).catch(() => signal.throwIfAborted());
    }
    const hold = { usd };
    holds.add(hold);
    return (costUsd: number, possibleUsd = 0): void => {
      if (!holds.delete(hold)) return;
      spending.costUsd += costUsd;
      spending.possibleUsd += possibleUsd;
      events.emit("settled");
    };
  }

  return { isCapped: Number.isFinite(given.capUsd), possibleUsd: (): number => spending.possibleUsd, reserve };
}
