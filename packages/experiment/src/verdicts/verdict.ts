import { namedObject } from "@ceteris/input";
import { z } from "zod";
import { type Estimated, effectAtLevelSchema, effectSchema, moderationSchema } from "../analysis/estimates";

/** What the manipulation check found of one arm. */
export const manipulationResultSchema = z.object({
  arm: z.string(),
  delivered: z.number().nullable().describe("The share of its rewrites that did not fall back."),
  passed: z.boolean(),
});
export type ManipulationResult = z.output<typeof manipulationResultSchema>;

const judgementSchema = z.object({
  verdict: z
    .enum(["found", "small", "ruled_out", "inconclusive"])
    .describe("`small` is found, and yet shown to be within the margin."),
  margin: z.number().describe("The smallest effect that would matter."),
  pEquivalence: z.number().nullable().describe("The larger p of two one-sided tests against the margin."),
  detectable: z
    .number()
    .nullable()
    .describe(
      "The smallest effect that the study would have found four times in five. Null if it has too few games to find any, or none differed.",
    ),
  doubt: z
    .string()
    .nullable()
    .describe("Why a difference that passed its test is no finding, or else why the study can't bound this effect."),
  differed: z
    .number()
    .optional()
    .describe("Set where few clusters showed any difference and most did not: how many did."),
  unparaphrased: z
    .literal(true)
    .optional()
    .describe(
      "Set where a style is found to differ from the control, in a study with no paraphrase to set it against.",
    ),
});
export type Judgement = z.output<typeof judgementSchema>;

export const verdictSchema = namedObject("Verdict", {
  ...effectSchema.pick({ contrast: true, outcome: true, model: true, primary: true }).shape,
  ...judgementSchema.shape,
});
export type Verdict = z.output<typeof verdictSchema>;

/** An outcome with no margin gets no verdict, and then none of the fields that explain one. */
const judged = {
  ...judgementSchema.partial().shape,
  verdict: judgementSchema.shape.verdict
    .nullable()
    .describe("As for an effect. It is null for an outcome that gets no verdict."),
};

export const judgedAtLevelSchema = namedObject("EffectAtLevel", { ...effectAtLevelSchema.shape, ...judged });
export type EffectAtLevel = z.output<typeof judgedAtLevelSchema>;

export const judgedModerationSchema = namedObject("Moderation", {
  ...moderationSchema.shape,
  ...judged,
  change: z
    .enum(["removed", "reduced", "reversed", "larger", "appeared", "differs"])
    .nullable()
    .describe(
      "What the level does to the effect, if the moderation is found. `removed` takes an effect that is found at the reference, moves toward zero, and is ruled out at the level. `appeared` is found at the level alone.",
    ),
});
export type Moderation = z.output<typeof judgedModerationSchema>;

export function isFound(judged: { verdict: Judgement["verdict"] | null } | null | undefined): boolean {
  return judged?.verdict === "found" || judged?.verdict === "small";
}

/** The tests go by the spread between games. With none, an effect that shows in few games would be ruled out at once. */
export function neverDiffered({ ci }: Pick<Estimated, "ci">): boolean {
  return ci?.[0] === 0 && ci[1] === 0;
}

/** The two effects that a moderation is the difference of. */
export function effectsBehind(
  { contrast, outcome, model, factor, level, reference }: Estimated,
  effects: readonly EffectAtLevel[],
): Record<"before" | "after", EffectAtLevel> {
  const own = effects.filter(
    (each) =>
      each.contrast === contrast &&
      each.outcome === outcome &&
      each.factor === factor &&
      (!model || each.model === model),
  );
  const at = (name: string | undefined): EffectAtLevel => own.find((each) => each.level === name) as EffectAtLevel;
  return { before: at(reference), after: at(level) };
}

/** That an effect is found at one level and not at another shows nothing, so every change rests on the moderation's own test. */
export function changeIn(
  moderation: Omit<Moderation, "change">,
  effects: readonly EffectAtLevel[],
): Moderation["change"] {
  if (!isFound(moderation)) return null;
  const { before, after } = effectsBehind(moderation, effects);
  const [by, from, to] = [moderation, before, after].map(({ estimate }) => estimate ?? 0) as [number, number, number];
  if (!isFound(before)) return isFound(after) && by * to > 0 ? "appeared" : "differs";
  if (by * from > 0) return "larger";
  // An effect that was within the margin to begin with would be ruled out even if it stayed.
  if (before.verdict === "found" && after.verdict === "ruled_out") return "removed";
  if (isFound(after) && from * to < 0) return "reversed";
  return Math.abs(to) < Math.abs(from) ? "reduced" : "differs";
}
