import type { OutcomeInfo } from "@ceteris/engine";
import { z } from "zod";
import { armsIn, type Contrast, conditionsIn, keyOf, placeOf } from "../analysis/contrasts";
import { type Analysis, type Estimated, isPositiveControl } from "../analysis/estimates";
import { crossingOf, measuredIn } from "../analysis/findings";
import type { OutcomeRow } from "../analysis/rows";
import { levelIn, Units } from "../analysis/units";
import { getOrInsert } from "../collections";
import { type Nouns, nounsOf } from "../design/nouns";
import { type Unanswered, unansweredIn } from "../design/reading";
import { CONTROL, levelOf, type StudySpec } from "../design/spec";
import { nullControlSchema, nullControlsOf, positiveControlSchema, positiveControlsOf } from "./controls";
import { createEvidence } from "./evidence";
import { createJudge } from "./judge";
import {
  changeIn,
  type Judgement,
  judgedAtLevelSchema,
  judgedModerationSchema,
  type ManipulationResult,
  type Verdict,
  verdictSchema,
} from "./verdict";

/** With fewer rewrites delivered, an effect is watered down too far for a small estimate to bound it. */
const MOST = 0.8;

export const conclusionsSchema = z.object({
  level: z.number().describe("What a corrected p must not exceed: 0.05, shared among the planned looks."),
  verdicts: z.array(verdictSchema).describe("One for each effect on a signed outcome that has no caution."),
  effectsByLevel: z
    .array(judgedAtLevelSchema)
    .describe("Each contrast of arms at each level of each factor, compared models included, with its verdict."),
  moderations: z
    .array(judgedModerationSchema)
    .describe("How each effect on a primary outcome differs between a level and its reference, with its verdict."),
  positiveControls: z
    .array(positiveControlSchema)
    .describe("One for each model; none if the study ran no positive control."),
  nullControls: z
    .array(nullControlSchema)
    .describe("Half of each unit's controls minus the other half, on each primary outcome. There can be no effect."),
});
export type Conclusions = z.output<typeof conclusionsSchema>;

function doubtAboutArm(arm: string, manipulations: readonly ManipulationResult[]): string | null {
  const { delivered = null, passed = false } = manipulations.find((each) => each.arm === arm) ?? {};
  if (delivered !== null && delivered < MOST)
    return `only ${Math.floor(100 * delivered)}% of the rewrites of ${arm} were delivered`;
  return passed ? null : `${arm} did not pass its manipulation check`;
}

/** `rules` is the version of the game that a stored study was played under, and `nouns` say what its games count as. */
export function concludeStudy(
  spec: StudySpec,
  rows: readonly OutcomeRow[],
  analysis: Analysis,
  manipulations: readonly ManipulationResult[],
  { rules = Number.POSITIVE_INFINITY, nouns = nounsOf(spec) }: { rules?: number; nouns?: Nouns } = {},
): Conclusions {
  const crossing = crossingOf(spec);
  const { factors } = crossing;
  const units = new Units(rows, factors);
  const outcomes = new Map(measuredIn(spec).map((info) => [info.name, info]));
  const unanswered = new Map<string, Unanswered[]>();

  function faultIn(contrast: Contrast, outcome: string): string | undefined {
    const { corrected } = outcomes.get(outcome) as OutcomeInfo;
    if (corrected && rules < corrected.version) return corrected.fault;
    // A level can by itself keep a model from answering with a choice.
    for (const condition of conditionsIn(contrast, factors)) {
      const isThere = (row: OutcomeRow): boolean =>
        factors.every((factor, at) => levelIn(row, factor) === condition.terms[at + 1]?.values[0]);
      const faults = getOrInsert(unanswered, keyOf(condition), () => unansweredIn(spec, rows.filter(isThere)));
      const [fault, place] = [faults.find((each) => each.outcome === outcome), placeOf(condition, factors)];
      if (fault) return place ? `at ${place}, ${fault.reason}` : fault.reason;
    }
    return undefined;
  }

  const isFaulty = (contrast: Contrast, outcome: string): boolean => faultIn(contrast, outcome) !== undefined;
  const positiveControls = positiveControlsOf(spec, analysis.effects, { crossing, units }, isFaulty);

  function doubtAboutListeners(condition: Contrast): string | null {
    const control = positiveControls.find(({ model }) => model === condition.model);
    if (!control) return spec.scene ? "the scene names no positive control" : "the study has no positive control";
    const there = control.byCondition?.find(({ at }) => at === placeOf(condition, factors));
    const { passed, ci } = there ?? control;
    if (passed) return null;
    return `the positive control ${ci ? "showed nothing" : `has too few ${nouns.cluster}s`}${there ? ` at ${there.at}` : ""}`;
  }

  /** A dead manipulation, or players who react to nothing, would look like no effect. */
  function deafnessIn(contrast: Contrast): string | null {
    const arms = armsIn(contrast).filter((arm) => arm !== CONTROL);
    const doubts = [
      ...arms.map((arm) => doubtAboutArm(arm, manipulations)),
      ...conditionsIn(contrast, factors).map(doubtAboutListeners),
    ];
    return doubts.find(Boolean) ?? null;
  }

  const judge = createJudge(spec, {
    crossing,
    nouns,
    evidenceOf: createEvidence(spec, rows, units),
    faultIn,
    deafnessIn,
  });
  const among = (row: Estimated, rest: readonly Estimated[]): Judgement | null =>
    judge(
      row,
      rest.filter(({ primary }) => primary === row.primary),
    );
  const { effects, effectsByLevel: atLevels = [], moderations = [] } = analysis;
  const ownTests = atLevels.filter(({ isModel }) => !isModel);
  const judgedAtLevels = new Map(ownTests.map((row) => [row, among(row, ownTests)]));
  const judged = effects.map((row) => ({ row, judgement: isPositiveControl(row) ? null : among(row, effects) }));
  const verdicts = judged.flatMap(({ row: { contrast, outcome, model, primary }, judgement }): Verdict[] =>
    judgement ? [{ contrast, outcome, ...(model && { model }), primary, ...judgement }] : [],
  );
  const effectsByLevel = atLevels.map((own) => {
    const isSame = ({ row }: (typeof judged)[number]): boolean =>
      row.contrast === own.contrast && row.outcome === own.outcome && row.model === own.model;
    const judgement = own.isModel ? judged.find(isSame)?.judgement : judgedAtLevels.get(own);
    return { ...own, verdict: null, ...judgement };
  });
  return {
    level: levelOf(spec),
    verdicts,
    effectsByLevel,
    moderations: moderations
      .map((row) => ({ ...row, verdict: null, ...judge(row, moderations) }))
      .map((row) => ({ ...row, change: changeIn(row, effectsByLevel) })),
    positiveControls,
    nullControls: nullControlsOf(spec, rows, crossing),
  };
}
