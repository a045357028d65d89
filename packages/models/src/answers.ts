import { isDeepStrictEqual } from "node:util";
import type { CallRecord, Checked, Question } from "./call";
import { INVALID_REASONS } from "./invalid-answers";
import { soleObject, spelledAs, unpacked } from "./slips";
import { afterThinking, endsInAnotherTry, storable, unwrap } from "./unwrap";

/** A reply, with whether it was valid if it has been stored. */
type StoredReply = Pick<CallRecord, "reply" | "finishReason"> & Partial<Pick<CallRecord, "invalid">>;

const REASON_CHARACTERS = 300;
const CAPITALISED_KEY = /"[A-Z][A-Za-z]+"\s*:/;

const ENDINGS: ReadonlyMap<string, string> = new Map([
  ["length", INVALID_REASONS.cutOff],
  ["content_filter", INVALID_REASONS.filtered],
  ["refusal", INVALID_REASONS.refused],
  ["misfit", "The reply did not fit the schema."],
]);

/** By mode, the finish reasons that don't make an answer invalid. In a conversation, a refusal is a reply like any other. */
const HARMLESS: Partial<Record<NonNullable<Question<unknown>["mode"]>, string[]>> = {
  read: ["length", "refusal"],
  reply: ["length", "refusal"],
};

/** After these, an answer is still read if it is whole and the reply holds nothing else. */
const MAY_BE_WHOLE = ["length", "misfit"];

function cutOffReason(reply: string): string {
  return afterThinking(reply).trim() === "" ? INVALID_REASONS.thinking : INVALID_REASONS.cutOff;
}

function checkRead<T>(question: Question<T>, read: Checked<unknown>): Checked<T> {
  return read.valid ? question.check(read.value) : { valid: false, reason: read.reason };
}

/** The innermost reading that is valid. If none is, the innermost says best what is wrong besides the slips. */
function despiteSlips<T>(question: Question<T>, object: Record<string, unknown>): Checked<T> {
  const schema = question.schema("exact");
  const readings = unpacked(object, question.kind).map((value) => question.check(spelledAs(schema, value)));
  return readings.findLast(({ valid }) => valid) ?? (readings.at(-1) as Checked<T>);
}

/** Why a reply that passes its check as it stands may not mean that value. */
function doubtAbout<T>(question: Question<T>, reply: string, value: T): string | undefined {
  if (endsInAnotherTry(reply)) return "The reply held two answers.";
  // A field that may be left out passes for empty when its key is in capitals.
  const sole = CAPITALISED_KEY.test(reply) ? soleObject(afterThinking(reply)) : undefined;
  const mended = sole && despiteSlips(question, sole.value);
  return mended?.valid && !isDeepStrictEqual(mended.value, value) ? "Write each key in lower case." : undefined;
}

/** Slips are mended only where the reply is invalid as it stands, so no valid answer changes its value. */
function inJson<T>(question: Question<T>, { reply, finishReason, invalid }: StoredReply): Checked<T> {
  const fault = ENDINGS.get(finishReason);
  if (fault) {
    const sole = MAY_BE_WHOLE.includes(finishReason) ? soleObject(afterThinking(reply)) : undefined;
    if (sole?.isAlone) return despiteSlips(question, sole.value);
    return { valid: false, reason: finishReason === "length" ? cutOffReason(reply) : fault };
  }
  const checked = checkRead(question, unwrap(reply));
  if (!checked.valid) {
    const sole = soleObject(afterThinking(reply));
    return sole ? despiteSlips(question, sole.value) : checked;
  }
  // A game has gone on from an answer that was stored as valid, so it is not doubted afterwards.
  const doubt = invalid === null ? undefined : doubtAbout(question, reply, checked.value);
  return doubt ? { valid: false, reason: doubt } : checked;
}

function answerIn<T>(question: Question<T>, call: StoredReply): Checked<T> {
  const { mode } = question;
  if (!mode) return inJson(question, call);
  const { reply, finishReason } = call;
  // A game has gone on from a text that was stored as valid.
  const isHarmless = HARMLESS[mode]?.includes(finishReason) || (mode === "text" && call.invalid === null);
  if (!isHarmless && finishReason === "length") return { valid: false, reason: cutOffReason(reply) };
  const fault = isHarmless ? undefined : ENDINGS.get(finishReason);
  if (fault) return { valid: false, reason: fault };
  const read: Checked<unknown> = mode === "text" ? { valid: true, value: afterThinking(reply) } : unwrap(reply);
  const checked = checkRead(question, read);
  // A next message that was cut off is still taken, unless it is empty.
  const isUnbegun = !checked.valid && mode === "reply" && finishReason === "length";
  return isUnbegun ? { ...checked, reason: INVALID_REASONS.thinking } : checked;
}

/** The answer in a reply, or why there is none. */
export function readAnswer<T>(question: Question<T>, call: StoredReply): Checked<T> {
  let checked: Checked<T>;
  try {
    checked = answerIn(question, call);
  } catch (error) {
    // A reply that makes its check throw has been paid for, and must still reach the journal.
    checked = { valid: false, reason: `The answer could not be checked: ${String(error)}` };
  }
  return checked.valid ? checked : { ...checked, reason: storable(checked.reason.slice(0, REASON_CHARACTERS)) };
}
