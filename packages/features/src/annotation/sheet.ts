// The one way from a task to a rater. Whatever is not copied into a `SheetItem` here stays on the server.
import { InputError, quote } from "@ceteris/input";
import { seededRandom } from "@ceteris/stats";
import { z } from "zod";
import type { NumberedItem } from "./items";
import { type AnnotationKind, type Answers, answersSchema, CHOICE, type Question } from "./questions";

/** No digits, which a spreadsheet could take for a number or a date, and no vowels, so no words. */
const LETTERS = [..."bcdfghjkmnpqrstvwxz"];
const CODE_LENGTH = 10;

/** A pair's answers as they are stored, whichever side each text was on. */
export const INTENDED = "intended";
const OPPOSITE = "opposite";

/** An item as one rater meets it. */
export interface Placed {
  item: NumberedItem;
  /** Its id on this sheet, and on no other. */
  code: string;
  /** Whether a pair's `other` is text A. */
  swapped: boolean;
}

export const sheetItemSchema = z.object({
  id: z.string(),
  /** `speaker`, `text` and perhaps `original`; or `text_a` and `text_b`. */
  shown: z.record(z.string(), z.string()),
  answers: answersSchema,
});
export type SheetItem = z.output<typeof sheetItemSchema>;

export interface Label {
  item: number;
  question: string;
  answer: string;
}

/** A sheet's order, ids and sides all follow from its secret `seed`, and none from an item's condition. */
export function placeItems(items: readonly NumberedItem[], seed: string): Placed[] {
  const placed = items.map((item) => {
    const random = seededRandom(seed, item.number);
    const code = Array.from({ length: CODE_LENGTH }, () => random.pick(LETTERS)).join("");
    return { item, code, swapped: random.float() < 0.5 };
  });
  return placed.sort((a, b) => (a.code < b.code ? -1 : 1));
}

function sidesOf({ swapped }: Placed): [a: string, b: string] {
  return swapped ? [OPPOSITE, INTENDED] : [INTENDED, OPPOSITE];
}

export function showItem(kind: AnnotationKind, placed: Placed, stored: Answers = {}): SheetItem {
  const { item, code: id, swapped } = placed;
  const { speaker, text, other } = item;
  if (kind !== "pairs")
    return { id, shown: { speaker, text, ...(other !== null && { original: other }) }, answers: { ...stored } };
  const [a, b] = swapped ? [other as string, text] : [text, other as string];
  const choice = stored[CHOICE];
  const answers: Answers = choice ? { [CHOICE]: ["a", "b"][sidesOf(placed).indexOf(choice)] ?? choice } : {};
  return { id, shown: { text_a: a, text_b: b }, answers };
}

/** A rater's answer, which must be one of the question's choices, as it is stored. */
export function labelOf(placed: Placed, question: string, value: string): Label {
  const [a, b] = sidesOf(placed);
  return { item: placed.item.number, question, answer: question === CHOICE ? ({ a, b }[value] ?? value) : value };
}

export function storedAnswers({ choices }: Question): string[] {
  return choices.map(({ value }) => ({ a: INTENDED, b: OPPOSITE })[value] ?? value);
}

export function labelsOf(
  sheet: readonly Placed[],
  questions: readonly Question[],
  given: readonly { item: string; question: string; answer: string }[],
): Label[] {
  return given.map(({ item, question, answer }) => {
    const placed = sheet.find(({ code }) => code === item);
    if (!placed) throw new InputError(`This sheet has no item ${quote(item)}.`);
    const values = questions.find(({ name }) => name === question)?.choices.map(({ value }) => value);
    if (!values) throw new InputError(`This sheet has no question ${quote(question)}.`);
    if (!values.includes(answer)) throw new InputError(`${question} must be one of ${values.join(", ")}.`);
    return labelOf(placed, question, answer);
  });
}
