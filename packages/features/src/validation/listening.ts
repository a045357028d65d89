import { groupBy, type StudySpec } from "@ceteris/experiment";
import { mean } from "@ceteris/stats";
import { armOf } from "@ceteris/wording";
import { type Choices, LISTENER_QUESTIONS } from "@ceteris/wording/judges";
import { z } from "zod";
import { type Estimated, estimatedSchema, estimatorFor } from "./by-game";
import { speechIn } from "./english";
import { clusterOf, type Passage } from "./passages";
import type { Design } from "./settings";
import { type Contrast, contrastsOf } from "./versions";

/** One listener's answers to one question about one passage in two conditions. */
export interface Hearing {
  a: string;
  b: string;
  question: string;
  model: string;
  choices: Choices;
}

interface Heard {
  passage: Pick<Passage, "game" | "cluster">;
  hearings: readonly Hearing[];
}

const orderBiasSchema = z.object({
  model: z.string(),
  question: z.string(),
  /** Pairs with a valid answer in both orders, and pairs without. Only the former count anywhere. */
  pairs: z.number(),
  invalid: z.number(),
  first: z.number(),
  second: z.number(),
  neither: z.number(),
  consistent: z.number().describe("Pairs whose verdict was the same in both orders."),
  /** +1 for always the passage read first, −1 for always the second, and 0 when order doesn't matter. */
  lean: estimatedSchema,
});
type OrderBias = z.output<typeof orderBiasSchema>;

export const listeningSchema = z.object({
  /** +1 when `a` is always picked, and −1 when `b` is. */
  scores: z.array(estimatedSchema.extend({ a: z.string(), b: z.string(), question: z.string() })),
  order: z.array(orderBiasSchema),
});
export type Listening = z.output<typeof listeningSchema>;

const POSITION = { first: 1, neither: 0, second: -1 };

/** The two that every contrast in standard English gets, and those of its arms. A range arm's own only repeats the first. */
export function questionsFor(study: StudySpec, contrast: Contrast): string[] {
  const own = study.arms
    .filter((arm) => typeof arm !== "string" || !arm.startsWith("range."))
    .map(armOf)
    .flatMap(({ name, question }) => (contrast.includes(name) && question) || []);
  const isStandard = contrast.every((arm) => speechIn(study, arm) === "standard");
  return [...new Set([...(isStandard ? Object.values(LISTENER_QUESTIONS) : []), ...own])];
}

/** With one order missing, a liking for a position would pass for a verdict, so the pair has none. */
function verdictOf({ choices: [inOrder, reversed] }: Hearing): { score: number; lean: number } | null {
  if (!inOrder || !reversed) return null;
  const [x, y] = [POSITION[inOrder], POSITION[reversed]];
  return { score: (x - y) / 2, lean: (x + y) / 2 };
}

export function summarizeListening({ rewriting, seed }: Design, heard: readonly Heard[]): Listening {
  const estimate = estimatorFor(seed);
  const overPassages = (field: "score" | "lean", chosen: (hearing: Hearing) => boolean): Estimated =>
    estimate(
      heard.map(({ passage, hearings }) => ({
        game: clusterOf(passage),
        value: mean(hearings.filter(chosen).flatMap((hearing) => verdictOf(hearing)?.[field] ?? [])),
      })),
    );
  const scores = contrastsOf(rewriting).flatMap(([a, b]) =>
    questionsFor(rewriting as StudySpec, [a, b]).map((question) => {
      const chosen = (each: Hearing): boolean => each.a === a && each.b === b && each.question === question;
      return { a, b, question, ...overPassages("score", chosen) };
    }),
  );
  const all = heard.flatMap(({ hearings }) => hearings);
  const order = [...groupBy(all, ({ model, question }) => `${model}\n${question}`).values()].map((own): OrderBias => {
    const { model, question } = own[0] as Hearing;
    const valid = own.filter(verdictOf);
    const count = (choice: string): number =>
      valid.flatMap(({ choices }) => choices).filter((given) => given === choice).length;
    return {
      model,
      question,
      pairs: valid.length,
      invalid: own.length - valid.length,
      first: count("first"),
      second: count("second"),
      neither: count("neither"),
      consistent: valid.filter((hearing) => verdictOf(hearing)?.lean === 0).length,
      lean: overPassages("lean", (each) => each.model === model && each.question === question),
    };
  });
  return { scores, order };
}
