import { createInference, holm, intervalSchema } from "@ceteris/stats";
import { z } from "zod";
import type { Finding } from "./trial";

/** With fewer, the other studies' own error would cost an interval over half a point of coverage. */
export const STUDIES_FOR_TRUTH = 20;

/** An outcome's effect over all the games of all the studies. */
export const truthSchema = z.object({
  outcome: z.string(),
  estimate: z.number(),
  ci: intervalSchema.nullable().describe("Null under six studies."),
  nonzero: z
    .boolean()
    .nullable()
    .describe(
      "Whether it differs from zero, after Holm's correction over the outcomes. Null if the studies are too few to tell.",
    ),
});

export type Truth = z.output<typeof truthSchema>;

/** `findings` holds, for each outcome, what each study found at its full size. Some study has data on each. */
export function truthsOf(findings: ReadonlyMap<string, readonly Finding[]>): Truth[] {
  const infer = createInference();
  const pooled = [...findings].flatMap(([outcome, studies]) => {
    // A study stands as one cluster, with its own mean and weight.
    const inference = infer(studies.map(({ estimate, units }) => Array<number>(units).fill(estimate ?? 0)));
    return inference ? [{ outcome, ...inference }] : [];
  });
  const corrected = holm(pooled.map(({ p }) => p));
  return pooled.map(({ outcome, estimate, ci, games: studies }, index) => ({
    outcome,
    estimate,
    ci,
    nonzero: (2 * pooled.length) / 2 ** studies > 0.05 ? null : (corrected[index] as number) <= 0.05,
  }));
}

/** For each study, the effect in all the others. A truth that held the study's own games would flatter its interval. */
export function truthsApart(studies: readonly Finding[]): number[] | null {
  if (studies.length < STUDIES_FOR_TRUTH) return null;
  const sumOf = ({ estimate, units }: Finding): number => (estimate ?? 0) * units;
  const sum = studies.reduce((total, study) => total + sumOf(study), 0);
  const units = studies.reduce((total, study) => total + study.units, 0);
  return studies.map((study) => (sum - sumOf(study)) / (units - study.units));
}
