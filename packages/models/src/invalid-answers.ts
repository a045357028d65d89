import type { Question } from "./call";
import { PauseError } from "./errors";

const LEAST_CALLS = 30;
const MEMORY_CALLS = 1000;

/** The reasons for an invalid answer that have a remedy of their own. */
export const INVALID_REASONS = {
  thinking: "Thinking used up the token limit before the answer began.",
  cutOff: "The reply was cut off at the token limit.",
  filtered: "The provider's content filter stopped the reply.",
  refused: "The model refused to answer.",
  empty: "The reply was empty.",
} as const;

const ADVICE: ReadonlyMap<string, string> = new Map([
  [
    INVALID_REASONS.thinking,
    "Its thinking uses up the token cap before it answers. Give it a larger `maxTokens`, or a lower `reasoning`",
  ],
  [
    INVALID_REASONS.cutOff,
    "Its answers are cut off at the token cap, in which thinking counts too. Give it a larger `maxTokens`",
  ],
  [
    INVALID_REASONS.filtered,
    "The provider's content filter stops them. Reword what sets it off, or use another provider",
  ],
  [INVALID_REASONS.refused, "It refuses to answer. Reword what it objects to, or use another model"],
  [
    INVALID_REASONS.empty,
    "Its replies are empty, as when a server files them as reasoning. Turn off the server's thinking, or use another server",
  ],
]);
const MISFITS = "Its answers don't fit the questions. Use a stronger model, or a server that enforces JSON schemas";
const UNREAD = "Its likeliest first tokens are not the choices. Set `read: sample`, or use another model";
const UNUSABLE = "Its replies can't be used. Use another model";

interface Tally {
  calls: number;
  invalid: number;
  /** For each piece of advice, how many invalid answers call for it, and the reason for the last of them. */
  causes: Map<string, { count: number; last: string }>;
}

/** Older answers count for less, so a model that goes wrong late is noticed as well. */
function halve(tally: Tally): void {
  tally.calls /= 2;
  tally.invalid /= 2;
  for (const cause of tally.causes.values()) cause.count /= 2;
}

/** Counts each model's invalid answers in one run. */
export class InvalidAnswerCounter {
  private readonly tallies = new Map<string, Tally>();

  /**
   * Throws once the invalid share is over half by two standard errors, so that early bad luck pauses nothing. The
   * pause names the commonest cause.
   */
  count(model: string, invalid: string | null, mode?: Question<unknown>["mode"]): void {
    const tally: Tally = this.tallies.get(model) ?? { calls: 0, invalid: 0, causes: new Map() };
    this.tallies.set(model, tally);
    if (tally.calls >= MEMORY_CALLS) halve(tally);
    tally.calls += 1;
    if (invalid === null) return;
    tally.invalid += 1;
    const cause = ADVICE.get(invalid) ?? (mode === "read" ? UNREAD : mode ? UNUSABLE : MISFITS);
    tally.causes.set(cause, { count: (tally.causes.get(cause)?.count ?? 0) + 1, last: invalid });
    if (tally.calls < LEAST_CALLS || tally.invalid <= tally.calls / 2 + Math.sqrt(tally.calls)) return;
    const share = `${Math.round((100 * tally.invalid) / tally.calls)}% of the recent answers from ${model} were invalid`;
    const [advice, { last }] = [...tally.causes].reduce((most, next) => (next[1].count > most[1].count ? next : most));
    throw new PauseError("invalid_answers", `${share}. ${advice}, and start anew under another name. [${last}]`);
  }
}
