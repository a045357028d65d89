// Reads an answer from the probabilities of a reply's first token, in place of sampling one.

import { errorCode } from "@ceteris/input";
import type { Random } from "@ceteris/stats";
import type { Asker, Checked, Likeliest, Question, SimulatedBias } from "./call";
import type { PauseError } from "./errors";

/** A higher cut would drop the readings of one arm more than another's, and so select on the treatment. */
const LEAST_COVERAGE = 0.1;
/** A question whose controls cover less, on average, is not being answered with its choices. */
export const LEAST_MEAN_COVERAGE = 0.5;

export interface Reading {
  /** Each label's share of the coverage. */
  chances: number[];
  /** The chance that the reply begins with any of the labels. */
  coverage: number;
}

/** Whether two of the labels may begin with one token. No provider says how it splits words, so this errs toward yes. */
export function startAlike(labels: readonly string[]): boolean {
  const starts = labels.map((label) => /^[a-z]{2}|^./su.exec(label.toLowerCase())?.[0] ?? "");
  return starts.some((start, index) => starts.some((other, at) => at !== index && other.startsWith(start)));
}

/** The label that a token begins, in any case and after any space; -1 if it begins none, or several. */
function labelOf(token: string, labels: readonly string[], tokens: readonly string[]): number {
  const begins = (text: string, label: string): boolean =>
    text.trim() !== "" && label.toLowerCase().startsWith(text.trimStart().toLowerCase());
  // A model that has "No" as one token does not spell it from "N", so there "N" begins some other word.
  const isLongest = (label: string): boolean =>
    !tokens.some((other) => other.length > token.length && other.startsWith(token) && begins(other, label));
  const [only = -1, ...others] = labels.flatMap((label, index) =>
    begins(token, label) && isLongest(label) ? index : [],
  );
  return others.length === 0 ? only : -1;
}

export function readingOf({ top }: Likeliest, labels: readonly string[]): Reading {
  const tokens = top.map(([token]) => token);
  const masses = labels.map(() => 0);
  for (const [token, logprob] of top) {
    const index = labelOf(token, labels, tokens);
    if (index >= 0) masses[index] = (masses[index] as number) + Math.exp(logprob);
  }
  const total = masses.reduce((sum, mass) => sum + mass, 0);
  return { chances: masses.map((mass) => (total > 0 ? mass / total : 0)), coverage: Math.min(1, total) };
}

function checkReading(answer: Likeliest, labels: readonly string[]): Checked<Reading> {
  const reading = readingOf(answer, labels);
  if (reading.coverage >= LEAST_COVERAGE) return { valid: true, value: reading };
  const [likeliest] = answer.top.toSorted((a, b) => b[1] - a[1]);
  const reason = likeliest
    ? `The choices had under a tenth of the probability. The likeliest token was ${JSON.stringify(likeliest[0])}.`
    : "The reply held no log-probabilities.";
  return { valid: false, reason, partial: reading };
}

/** Temperature 1, since some providers give the probabilities that are left after the temperature. */
const ONE_TOKEN = { mode: "read", kind: "reading", temperature: 1, maxTokens: 1, schema: () => ({}) } as const;

/** `simulate` gives the chance of each label. */
export function readingQuestion(
  labels: readonly string[],
  question: Pick<Question<Reading>, "place" | "model" | "messages" | "tools">,
  simulate: (random: Random, simulatedBias: SimulatedBias) => number[],
): Question<Reading> {
  return {
    ...question,
    ...ONE_TOKEN,
    check: (answer) => checkReading(answer as Likeliest, labels),
    simulate: (...given): Likeliest => ({
      top: simulate(...given).flatMap((chance, index) =>
        chance > 0 ? [[labels[index] as string, Math.log(chance)]] : [],
      ),
    }),
  };
}

/** A model that opens by thinking has no answer in its first token. */
export function logprobsQuestion(model: string): Question<boolean> {
  return {
    ...ONE_TOKEN,
    place: { step: 0, seat: model, path: "log-probabilities" },
    model,
    messages: [{ role: "user", parts: ["Is ten more than two? Answer Yes or No."] }],
    check(given) {
      const [likeliest] = (given as Likeliest).top.toSorted((a, b) => b[1] - a[1]);
      return { valid: true, value: likeliest !== undefined && !/^\s*(<|\[THINK)/.test(likeliest[0]) };
    },
    simulate: (): Likeliest => ({ top: [["Yes", 0]] }),
  };
}

/** Tries a model with one short call. */
export async function givesLogprobs(asker: Asker, model: string): Promise<boolean> {
  try {
    const answer = await asker.ask(logprobsQuestion(model));
    return answer.valid && answer.value;
  } catch (error) {
    if (errorCode(error) === "paused" && (error as PauseError).cause === "refused") return false;
    throw error;
  }
}
