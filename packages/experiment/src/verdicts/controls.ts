import { createInference, holm, type Interval, intervalSchema } from "@ceteris/stats";
import { z } from "zod";
import { figuresOf } from "../analysis/analyze";
import { type Contrast, finestOf, placeOf } from "../analysis/contrasts";
import type { Crossing } from "../analysis/crossing";
import { type Effect, effectSchema, isPositiveControl } from "../analysis/estimates";
import type { OutcomeRow } from "../analysis/rows";
import { Units } from "../analysis/units";
import { gameOf } from "../design/game-of";
import { CONTROL, type StudySpec } from "../design/spec";

const passed = z.boolean().describe("Whether its 95% interval lies on the expected side of zero.");

const atLevelsSchema = effectSchema.pick({ estimate: true, ci: true, p: true, games: true, units: true }).extend({
  at: z.string().describe('The levels, such as "who = emily, prompt = warned".'),
  passed,
});

/** The confession's effect on the outcome that it must move. */
export const positiveControlSchema = effectSchema.extend({
  passed,
  byCondition: z
    .array(atLevelsSchema)
    .optional()
    .describe("With factors: the same at each combination of levels. Nothing is ruled out where it failed."),
});
export type PositiveControl = z.output<typeof positiveControlSchema>;

/** Half of a unit's controls minus the other half, where there can be no effect. */
export const nullControlSchema = z.object({
  outcome: z.string(),
  model: z.string().optional(),
  estimate: z.number(),
  ci: intervalSchema.nullable(),
  p: z.number(),
  pHolm: z.number().describe("Corrected among these checks."),
});
export type NullControl = z.output<typeof nullControlSchema>;

/** `isFaulty` tells where an outcome says nothing, whatever its values. */
export function positiveControlsOf(
  spec: StudySpec,
  effects: readonly Effect[],
  { crossing, units }: { crossing: Crossing; units: Units },
  isFaulty: (contrast: Contrast, outcome: string) => boolean,
): PositiveControl[] {
  const { outcome = "", direction } = gameOf(spec).confession ?? {};
  const infer = createInference({ ...spec, bootstrap: false });
  const passes = (contrast: Contrast, ci: Interval | null): boolean =>
    ci !== null && (direction === "lower" ? ci[1] < 0 : ci[0] > 0) && !isFaulty(contrast, outcome);
  function atLevels(part: Contrast): z.output<typeof atLevelsSchema> {
    const figures = figuresOf(infer(units.differences(part, outcome)));
    return { at: placeOf(part, crossing.factors), ...figures, passed: passes(part, figures.ci) };
  }
  return effects
    .filter((effect) => isPositiveControl(effect) && effect.outcome === outcome)
    .map((effect) => {
      const contrast = crossing.contrastOf(effect);
      const parts = finestOf(contrast);
      return {
        ...effect,
        passed: passes(contrast, effect.ci),
        ...(parts.length > 1 && { byCondition: parts.map(atLevels) }),
      };
    });
}

export function nullControlsOf(spec: StudySpec, rows: readonly OutcomeRow[], crossing: Crossing): NullControl[] {
  const halves = rows.flatMap((row) =>
    row.arm === CONTROL ? { ...row, arm: row.replicate % 2 ? "odd" : "even" } : [],
  );
  const units = new Units(halves, crossing.factors);
  const infer = createInference({ ...spec, bootstrap: false });
  const checks = spec.primary.flatMap((outcome) =>
    crossing.models.flatMap((model) => {
      const inference = infer(units.differences(crossing.over(["odd", "even"], model, true), outcome));
      return inference
        ? { outcome, ...(model && { model }), estimate: inference.estimate, ci: inference.ci, p: inference.p }
        : [];
    }),
  );
  const adjusted = holm(checks.map(({ p }) => p));
  return checks.map((check, index) => ({ ...check, pHolm: adjusted[index] as number }));
}
