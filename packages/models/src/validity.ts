import { PauseError } from "./errors";

const LEAST_CALLS = 30;
const MEMORY_CALLS = 1000;

/** Counts each model's invalid answers in one run. */
export class ValidityWatch {
  private readonly tallies = new Map<string, { calls: number; invalid: number }>();

  /** Throws once the invalid share is over half by two standard errors, so that early bad luck pauses nothing. */
  count(model: string, invalid: string | null): void {
    const tally = this.tallies.get(model) ?? { calls: 0, invalid: 0 };
    this.tallies.set(model, tally);
    // Older answers fade, so a model that goes wrong late is noticed as well.
    if (tally.calls >= MEMORY_CALLS) [tally.calls, tally.invalid] = [tally.calls / 2, tally.invalid / 2];
    tally.calls += 1;
    if (invalid === null) return;
    tally.invalid += 1;
    if (tally.calls < LEAST_CALLS || tally.invalid <= tally.calls / 2 + Math.sqrt(tally.calls)) return;
    const share = `${Math.round((100 * tally.invalid) / tally.calls)}% of the recent answers from ${model} were invalid`;
    const advice = "Use a stronger model, or a server that enforces JSON schemas.";
    throw new PauseError("invalid_answers", `${share}. ${advice} [The last: ${invalid}]`);
  }
}
