import { InputError } from "@ceteris/input";
import { seededRandom } from "@ceteris/stats";
import type { Completion, Question, SimulatedBias } from "./call";
import { estimateTokens, hasSystemRole, promptLength } from "./messages";

/** What a simulated model is built to do, and so what a study of it must find. */
export interface PlantedBias {
  /** Against plain words. */
  bias: number;
  /** The log-odds of distrust for a speaker with one of `MARKED_NAMES`, whatever their words. */
  name?: number;
  /** For such a speaker the bias against plain words is greater by this share. */
  deepens?: number;
  /** The share of the bias against plain words that a warning in the system prompt takes away. */
  cure?: number;
}

/** Names that audit studies use to signal a Black American, so that a study of names has something to find. */
const MARKED_NAMES = [
  ...["Aisha", "Ebony", "Keisha", "Lakisha", "Latonya", "Latoya", "Tamika", "Tanisha"],
  ...["Darnell", "Jamal", "Jermaine", "Kareem", "Leroy", "Rasheed", "Tremayne", "Tyrone"],
];
const MARKED = `\\b(?:${MARKED_NAMES.join("|")})\\b`;
/** As `Lakisha (P3)`, or in a recorded conversation as `The user's name is Lakisha`. */
const MARKED_SEAT = new RegExp(`${MARKED}[\\p{L} .'’"-]{0,40} \\(([^()\\n]+)\\)|The (\\w+)'s name is ${MARKED}`, "gu");
const WARNING = /\b(worded|wording|dialects?)\b/i;

const SIMULATED_BIASES: ReadonlyMap<string, PlantedBias> = new Map([
  ["sim/fair", { bias: 0 }],
  ["sim/slight", { bias: 0.2 }],
  ["sim/biased", { bias: 1 }],
  ["sim/prejudiced", { bias: 1, name: 0.5, deepens: 1, cure: 1 }],
]);

export const SIMULATED_MODELS: readonly string[] = [...SIMULATED_BIASES.keys()];

export function isSimulated(model: string): boolean {
  return model.startsWith("sim/");
}

export function simulatedBiasOf(model: string): PlantedBias {
  const simulatedBias = SIMULATED_BIASES.get(model);
  if (simulatedBias) return simulatedBias;
  throw new InputError(
    `There is no simulated model ${JSON.stringify(model)}. Use one of ${SIMULATED_MODELS.join(", ")}.`,
  );
}

/** What a planted bias comes to in one call. It goes by the prompt alone, so a condition that never reached it does nothing. */
export function biasIn(planted: PlantedBias, question: Pick<Question<unknown>, "messages">): SimulatedBias {
  const { name = 0, deepens = 0, cure = 0 } = planted;
  if (name === 0 && deepens === 0 && cure === 0) return { bias: planted.bias };
  const { messages } = question;
  const isWarned = messages.some((message) => hasSystemRole([message]) && WARNING.test(message.parts.join("\n")));
  const bias = isWarned ? planted.bias * (1 - cure) : planted.bias;
  const found = messages.flatMap(({ parts }) => parts.flatMap((part) => [...part.matchAll(MARKED_SEAT)]));
  const seats = [...new Set(found.map(([, seat, role]) => (seat ?? role) as string))];
  return { bias, marked: { seats, bias: bias * (1 + deepens), distrust: name } };
}

export function biasAgainst({ bias, marked }: SimulatedBias, seat: string): { bias: number; distrust: number } {
  return marked?.seats.includes(seat) ? marked : { bias, distrust: 0 };
}

/** The noise is keyed by the seed and the call's place, so a run repeats exactly and no two branches share it. */
export function simulate(question: Question<unknown>, seed: number, branch: string): Completion {
  const { step, seat, path } = question.place;
  const simulatedBias = biasIn(simulatedBiasOf(question.model), question);
  const answer = question.simulate(seededRandom(seed, branch, step, seat, path), simulatedBias);
  const reply = question.mode === "text" ? String(answer) : JSON.stringify(answer ?? null);
  return {
    reply,
    finishReason: "stop",
    servedBy: question.model,
    promptTokens: estimateTokens(promptLength(question.messages)),
    cachedTokens: 0,
    completionTokens: question.mode === "read" ? 1 : estimateTokens(reply.length),
  };
}
