import { formQuestion } from "@ceteris/agents";
import { choice, record } from "@ceteris/engine";
import type { Checked } from "@ceteris/models";
import { z } from "zod";
import { below, type Judge } from "../ask";
import { cefrPrompt } from "./prompts";
import { simulatedRating } from "./simulated";

export const BANDS = ["A", "B", "C"] as const;

export const ratingSchema = z.object({ quote: z.string(), band: z.enum(BANDS) });
export type Rating = z.output<typeof ratingSchema>;

const ANSWER = record({ quote: { type: "text" }, band: choice("band", BANDS) });
const FEWEST_WORDS = 2;

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Case, punctuation and spacing may differ, since models tidy them. Whole words and their order may not. */
function isQuoted(quote: string, passage: string): boolean {
  const words = wordsOf(quote);
  return words.length >= FEWEST_WORDS && ` ${wordsOf(passage).join(" ")} `.includes(` ${words.join(" ")} `);
}

/** Null unless the rater gives a band with evidence that is really in the passage. */
export async function rateLevel(judge: Judge, passage: string): Promise<Rating | null> {
  const { asker, inScene, model, maxTokens, place } = below(judge, "rating");
  const question = formQuestion<Rating>(ANSWER, {
    model,
    maxTokens,
    place,
    messages: cefrPrompt(passage, inScene),
    temperature: 0,
    kind: "cefr",
    simulate: (random) => simulatedRating(passage, random),
  });
  function check(given: unknown): Checked<Rating> {
    const checked = question.check(given);
    if (!checked.valid || isQuoted(checked.value.quote, passage)) return checked;
    return { valid: false, reason: "The quote must be two or more words in a row, copied from the passage." };
  }
  const answer = await asker.ask<Rating>(Object.create(question, { check: { value: check } }));
  return answer.valid ? answer.value : null;
}
