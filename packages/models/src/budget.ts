import { PauseError } from "./errors";
import type { Budget } from "./shared";

interface Request {
  usd: number;
  grant(): void;
  refuse(error: unknown): void;
}

const dollars = (usd: number): string => `$${Number(usd.toPrecision(4))}`;

export function budgetSpent(spentUsd: number, capUsd: number, nextUsd: number): PauseError {
  const state = `${dollars(spentUsd)} of the ${dollars(capUsd)} budget is spent`;
  return new PauseError(
    "budget",
    `${state}, and the next call could cost ${dollars(nextUsd)}. Raise budgetUsd and resume.`,
  );
}

/** A budget for a run that only this process works on. Reservations are served in the order asked. */
export function localBudget({ capUsd, spentUsd }: { capUsd: number; spentUsd: number }): Budget {
  let spent = spentUsd;
  let reserved = 0;
  let held = 0;
  const queue = new Set<Request>();

  function serve(): void {
    for (const request of queue) {
      if (spent + request.usd > capUsd) {
        request.refuse(budgetSpent(spent, capUsd, request.usd));
      } else if (spent + reserved + request.usd <= capUsd) request.grant();
      else return;
    }
  }

  function hold(usd: number): (spentUsd: number) => void {
    let settled = false;
    reserved += usd;
    held += 1;
    return (cost: number): void => {
      if (settled) return;
      settled = true;
      spent += cost;
      held -= 1;
      // Rounding must not leave a trace of a reservation for the queue to wait on for ever.
      reserved = held === 0 ? 0 : reserved - usd;
      serve();
    };
  }

  return {
    reserve: (usd: number, signal: AbortSignal): Promise<(spentUsd: number) => void> =>
      new Promise((resolve, reject) => {
        signal.throwIfAborted();
        const leave = (): void => {
          queue.delete(request);
          signal.removeEventListener("abort", abandon);
        };
        const abandon = (): void => {
          request.refuse(signal.reason);
          // Later, so that the others who wait on this signal leave the queue before it is served.
          queueMicrotask(serve);
        };
        const request: Request = {
          usd,
          grant(): void {
            leave();
            resolve(hold(usd));
          },
          refuse(error: unknown): void {
            leave();
            reject(error);
          },
        };
        queue.add(request);
        serve();
        if (queue.has(request)) signal.addEventListener("abort", abandon);
      }),
  };
}
