// The rates of one condition: how often its simulated studies found an effect, and held the truth in their intervals.

import { isFound, verdictSchema } from "@ceteris/experiment";
import { namedObject } from "@ceteris/input";
import { exactInterval, intervalSchema, mean } from "@ceteris/stats";
import { z } from "zod";
import { assuredSize, detecting } from "../planner/forecast";
import { type Condition, conditionSchema, kindOf } from "./request";
import type { Finding, Trial } from "./trial";
import { truthSchema, truthsApart, truthsOf } from "./truth";

/** How often something happened, with the exact 95% interval of that share. */
const rateSchema = namedObject("CalibrationRate", {
  hits: z.int(),
  of: z.int(),
  share: z.number(),
  ci: intervalSchema,
});

const predictionSchema = z
  .object({ mean: z.number(), range: intervalSchema.describe("The middle 80% of the pilots' predictions.") })
  .describe("The planner's power for the true effect, with each study in turn as its pilot.");

const verdictsSchema = z.record(verdictSchema.shape.verdict, rateSchema);

/** `rejected` and `found` are false alarms with no bias, and power with one. */
const outcomeRatesSchema = z.object({
  outcome: z.string(),
  primary: z.boolean(),
  rejected: rateSchema.describe("p ≤ .05, as if this were the only test."),
  found: rateSchema.describe("Called an effect, after Holm's correction and the verdict's other rules."),
  foundPerThousandCalls: z.number(),
  coverage: rateSchema.nullable().describe("Null under a bias with too few studies to know the truth."),
  coverageUnwarned: rateSchema.nullish().describe("For a scene: where no verdict warned that few clusters differed."),
  bounded: rateSchema.optional().describe("For a scene: called ruled out or small, which is wrong at the margin."),
  margin: z.number().nullable(),
  verdicts: verdictsSchema.nullable().describe("Null, as is the margin, for an outcome that gets no verdict."),
  predicted: z
    .object({ rejected: predictionSchema.nullable(), found: predictionSchema.nullable() })
    .nullable()
    .describe("For a primary outcome under a bias."),
});

const claimsSchema = z.object({
  falseEffect: rateSchema.describe("Studies that found an averaged effect, or a level's, whose truth is zero."),
  falseEffectByLevel: rateSchema.describe("Studies that found an effect at a level where there is none."),
  falseModeration: rateSchema.describe("Studies that found a moderation whose truth is zero."),
  falseAnywhere: rateSchema.describe("Studies that did any of those three, each of which has 5% of its own."),
  removed: rateSchema.describe(
    "Studies that said that a level removed the effect, which is true only of the warning in `cure`.",
  ),
});

const sizeRatesSchema = z.object({
  games: z.int(),
  callsPerStudy: z.number(),
  anyFound: z
    .object({ primary: rateSchema, exploratory: rateSchema.nullable() })
    .describe("Studies that found anything in a family, after Holm's correction."),
  outcomes: z.array(outcomeRatesSchema),
  claims: claimsSchema.optional().describe("For a scene with factors, whose `outcomes` are its moderations."),
});

export const conditionRatesSchema = conditionSchema.extend({
  name: z.string(),
  callsPerReplay: z.number().nullable(),
  truths: z.array(truthSchema),
  sizes: z.array(sizeRatesSchema),
});

export type Rate = z.output<typeof rateSchema>;
type Prediction = z.output<typeof predictionSchema>;
type Verdicts = z.output<typeof verdictsSchema>;
export type OutcomeRates = z.output<typeof outcomeRatesSchema>;
export type SizeRates = z.output<typeof sizeRatesSchema>;
export type ConditionRates = z.output<typeof conditionRatesSchema>;

/** Null with no cases. */
function rateOf(cases: readonly boolean[]): Rate | null {
  const hits = cases.filter(Boolean).length;
  const ci = exactInterval(hits, cases.length);
  return ci && { hits, of: cases.length, share: hits / cases.length, ci };
}

function isRejected(p: number | null): boolean {
  return p !== null && p <= 0.05;
}

/** An outcome that gets no verdict goes by its corrected p. */
function isFinding({ verdict, pHolm }: Finding): boolean {
  return verdict ? isFound(verdict) : isRejected(pHolm);
}

/** A study that has no interval makes no claim, and so is not counted. */
function coverageOf(studies: readonly Finding[], truths: readonly number[]): Rate | null {
  return rateOf(
    studies.flatMap(({ ci }, study) => {
      const truth = truths[study] as number;
      return ci ? [ci[0] <= truth && truth <= ci[1]] : [];
    }),
  );
}

function verdictsOf(studies: readonly Finding[]): Verdicts {
  const rate = (name: keyof Verdicts): Rate => rateOf(studies.map(({ verdict }) => verdict?.verdict === name)) as Rate;
  return Object.fromEntries(verdictSchema.shape.verdict.options.map((name) => [name, rate(name)])) as Verdicts;
}

function predictionOf(
  pilots: readonly Trial[],
  outcome: string,
  truths: readonly number[],
  games: number,
  correction: "none" | "holm",
): Prediction | null {
  const powers = pilots
    .flatMap(({ findings }, study) => {
      const deviation = findings.find((finding) => finding.outcome === outcome)?.deviation;
      if (!deviation) return [];
      const rest = findings.filter(
        (finding) => correction === "holm" && finding.primary && finding.p !== null && finding.outcome !== outcome,
      );
      const others = rest.flatMap((finding) => assuredSize(finding, finding.deviation) ?? []);
      const { power, level } = detecting({ tests: rest.length + 1, looks: 1, others });
      return power({ games, level, size: Math.abs(truths[study] as number) / deviation });
    })
    .sort((a, b) => a - b);
  const at = (share: number): number => powers[Math.round(share * (powers.length - 1))] as number;
  return powers.length === 0 ? null : { mean: mean(powers) as number, range: [at(0.1), at(0.9)] };
}

/** An outcome that is always missing, or never differs between arms, would only pad the table with perfect scores. */
function findingsByOutcome(trials: readonly Trial[]): Map<string, Finding[]> {
  const all = trials.flatMap(({ findings }) => findings);
  const varying = new Set(all.filter(({ estimate, deviation }) => estimate || deviation).map(({ outcome }) => outcome));
  const names = [...new Set(all.map(({ outcome }) => outcome))].filter((name) => varying.has(name));
  return new Map(names.map((name) => [name, all.filter(({ outcome }) => outcome === name)]));
}

function anyFound(trials: readonly Trial[], primary: boolean): Rate | null {
  const families = trials.map(({ findings }) => findings.filter((finding) => finding.primary === primary));
  if (!primary && families.flat().every(({ p }) => p === null)) return null;
  return rateOf(families.map((family) => family.some(isFinding)));
}

function claimsOf(trials: readonly Trial[]): z.output<typeof claimsSchema> {
  const rate = (...names: (keyof NonNullable<Trial["claims"]>)[]): Rate =>
    rateOf(trials.map(({ claims }) => names.some((name) => claims?.[name]))) as Rate;
  return {
    falseEffect: rate("falseEffect"),
    falseEffectByLevel: rate("falseEffectByLevel"),
    falseModeration: rate("falseModeration"),
    falseAnywhere: rate("falseEffect", "falseEffectByLevel", "falseModeration"),
    removed: rate("removed"),
  };
}

/** `studies` holds each simulated study at each of the sizes `games`, smallest first. */
export function summarize(condition: Condition, games: readonly number[], studies: readonly Trial[][]): ConditionRates {
  const whole = studies.map((sizes) => sizes.at(-1) as Trial);
  const largest = findingsByOutcome(whole);

  const sizes = games.map((size, index): SizeRates => {
    const trials = studies.map((each) => each[index] as Trial);
    const callsPerStudy = mean(trials.map(({ calls }) => calls)) as number;
    const outcomes = [...largest].map(([outcome, atLargest]): OutcomeRates => {
      const own = trials.flatMap(({ findings }) => findings.filter((finding) => finding.outcome === outcome));
      const { primary, verdict } = own[0] as Finding;
      const truths =
        condition.bias === 0 || condition.answers
          ? own.map(({ truth }) => truth ?? condition.bias)
          : truthsApart(atLargest);
      const found = rateOf(own.map(isFinding)) as Rate;
      return {
        outcome,
        primary,
        rejected: rateOf(own.map(({ p }) => isRejected(p))) as Rate,
        found,
        foundPerThousandCalls: (1000 * found.share) / callsPerStudy,
        coverage: truths && coverageOf(own, truths),
        ...(condition.answers && {
          coverageUnwarned: coverageOf(
            own.filter((each) => each.verdict?.differed === undefined),
            truths ?? [],
          ),
          bounded: rateOf(own.map((each) => ["ruled_out", "small"].includes(each.verdict?.verdict ?? ""))) as Rate,
        }),
        margin: verdict?.margin ?? null,
        verdicts: verdict && verdictsOf(own),
        predicted:
          truths && primary && condition.bias > 0
            ? {
                rejected: predictionOf(trials, outcome, truths, size, "none"),
                found: predictionOf(trials, outcome, truths, size, "holm"),
              }
            : null,
      };
    });
    const families = { primary: anyFound(trials, true) as Rate, exploratory: anyFound(trials, false) };
    return {
      games: size,
      callsPerStudy,
      anyFound: families,
      outcomes,
      ...(trials[0]?.claims && { claims: claimsOf(trials) }),
    };
  });

  const total = (of: "replays" | "replayCalls"): number => whole.reduce((sum, trial) => sum + trial[of], 0);
  return {
    name: `${condition.bias === 0 ? "No bias" : `Bias ${condition.bias}`}, ${kindOf(condition)}`,
    ...condition,
    callsPerReplay: total("replays") > 0 ? total("replayCalls") / total("replays") : null,
    truths: truthsOf(largest),
    sizes,
  };
}
