import { createInference, inferenceSchema, mean } from "@ceteris/stats";
import { z } from "zod";
import { cellsOf } from "../analysis/contrasts";
import type { Subject } from "../analysis/crossing";
import { effectSchema, moderationSchema } from "../analysis/estimates";
import { crossingOf } from "../analysis/findings";
import type { OutcomeRow } from "../analysis/rows";
import { isIn, type UnitDifference, Units } from "../analysis/units";
import { groupBy } from "../collections";
import { gameOf } from "../design/game-of";
import { nounsOf } from "../design/nouns";
import type { StudySpec } from "../design/spec";

/** One effect, computed another way. No p here is corrected. */
const variantSchema = z.object({
  ...inferenceSchema.omit({ bootstrap: true }).shape,
  kind: z.enum(["planned", "weighting", "fallbacks", "one game out", "one name out", "camp", "role", "day"]),
  label: z.string(),
});
type Variant = z.output<typeof variantSchema>;

export const sensitivitySchema = z.object({
  ...effectSchema.pick({ contrast: true, outcome: true, model: true }).shape,
  ...moderationSchema.pick({ factor: true, level: true, reference: true }).partial().shape,
  variants: z.array(variantSchema),
});
export type Sensitivity = z.output<typeof sensitivitySchema>;

const SUBGROUPS = ["camp", "role", "day"] as const;

/** The games whose absence lowers the estimate most, and raises it most. */
function mostTelling(differences: readonly UnitDifference[], spec: StudySpec): string[] {
  const games = groupBy(differences, ({ game }) => game);
  const parts = [...games].map(([game, units]) => {
    const weight = spec.weighting === "games" ? 1 : units.length;
    return { game, weight, sum: weight * (mean(units.map(({ difference }) => difference)) as number) };
  });
  if (parts.length < 2) return [];
  const sum = parts.reduce((all, part) => all + part.sum, 0);
  const weight = parts.reduce((all, part) => all + part.weight, 0);
  const without = (part: (typeof parts)[number]): number => (sum - part.sum) / (weight - part.weight);
  parts.sort((a, b) => without(a) - without(b));
  return [parts[0], parts.at(-1)].map((part) => part?.game as string);
}

export function sensitivityOf(
  spec: StudySpec,
  all: readonly OutcomeRow[],
  subject: Subject & { outcome: string },
  { cluster } = nounsOf(spec),
): Sensitivity {
  const { outcome, model, factor, level, reference } = subject;
  const crossing = crossingOf(spec);
  const contrast = crossing.contrastOf(subject);
  const rows = all.filter(isIn(cellsOf(contrast), crossing.factors));
  const units = new Units(rows, crossing.factors);
  const planned = units.differences(contrast, outcome);
  const asPlanned = createInference({ ...spec, bootstrap: false });
  function variant(kind: Variant["kind"], label: string, differences: number[][], infer = asPlanned): Variant[] {
    const inference = infer(differences);
    if (!inference) return [];
    const { bootstrap: _, ...figures } = inference;
    return [{ kind, label, ...figures }];
  }
  const weighting = spec.weighting === "units" ? "games" : "units";
  const unitOf = ({ game, unit }: OutcomeRow): string => `${game} ${unit}`;
  const fellBack = new Set(rows.filter(({ fallbacks }) => fallbacks).map(unitOf));
  const among = (kind: Variant["kind"], label: string, keeps: (row: OutcomeRow) => boolean): Variant[] =>
    variant(kind, label, new Units(rows.filter(keeps), crossing.factors).differences(contrast, outcome));
  const weighed = `With ${weighting === "games" ? cluster : "unit"}s weighed equally`;
  const variants = [
    ...variant("planned", "As planned", planned),
    ...variant("weighting", weighed, planned, createInference({ ...spec, weighting, bootstrap: false })),
    ...among("fallbacks", "Without units whose forked turn fell back", (row) => !fellBack.has(unitOf(row))),
    ...mostTelling(units.list(contrast, outcome), spec).flatMap((game, index) => {
      const label = `${index ? "Highest" : "Lowest"} with one ${cluster} left out (${cluster} ${game})`;
      return among("one game out", label, (row) => row.game !== game);
    }),
    ...units
      .withoutEachName(contrast, outcome)
      .flatMap(({ name, differences }) => variant("one name out", `Without the name ${name}`, differences)),
    ...SUBGROUPS.flatMap((key) => {
      const noun = key === "day" ? gameOf(spec).roundName : key;
      const values = [...new Set(rows.flatMap((row) => row[key] ?? []))].sort((a, b) => (a < b ? -1 : 1));
      return values.flatMap((value) => among(key, `Only ${noun} ${value}`, (row) => row[key] === value));
    }),
  ];
  const levels = { ...(level && { factor, level }), ...(reference && { reference }) };
  return { contrast: subject.contrast, outcome, ...(model && { model }), ...levels, variants };
}
