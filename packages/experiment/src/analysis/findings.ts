import type { OutcomeInfo } from "@ceteris/engine";
import { mean } from "@ceteris/stats";
import { armName } from "@ceteris/wording";
import { groupBy } from "../collections";
import { type GameSpec, gameOf } from "../design/game-of";
import { type Design, outcomesIn } from "../design/outcomes";
import { CONTROL, levelOf, POSITIVE_CONTROL, type StudySpec } from "../design/spec";
import { analyze } from "./analyze";
import { type Crossing, factorLevelsOf } from "./crossing";
import type { Analysis } from "./estimates";
import type { OutcomeRow } from "./rows";
import { type AnalysisSettings, plannedTests } from "./settings";

/** The outcomes of a study's or a what-if's replays. */
export function measuredIn(spec: GameSpec & Design): OutcomeInfo[] {
  return outcomesIn(gameOf(spec), spec).map(({ compute: _, lost: __, ...info }) =>
    spec.replay === "probe"
      ? { ...info, meaning: `${info.meaning} Here the probe comes right after the speaker's turn.` }
      : info,
  );
}

/** A study's arms, crossed with its factors and with the models that it compares. */
export function crossingOf(spec: StudySpec): Crossing {
  return plannedTests([], settingsOf(spec)).crossing;
}

function settingsOf(spec: StudySpec): AnalysisSettings {
  const { contrasts, primary, weighting, seed } = spec;
  return {
    control: CONTROL,
    arms: [...spec.arms.map(armName), ...(spec.positiveControl > 0 ? [POSITIVE_CONTROL] : []), CONTROL],
    contrasts,
    outcomes: measuredIn(spec).map(({ name }) => name),
    primary,
    factors: factorLevelsOf(spec),
    weighting,
    seed,
  };
}

export function analyzeStudy(
  spec: StudySpec,
  rows: readonly OutcomeRow[],
  { bootstrap }: Pick<AnalysisSettings, "bootstrap"> = {},
): Analysis {
  return analyze(rows, { ...settingsOf(spec), bootstrap });
}

/** The fewest games with which a primary effect could pass Holm's correction: n games give no p below 2 / 2ⁿ. */
export function fewestGames(spec: StudySpec): number {
  const tests = crossingOf(spec).familySizes().effects * spec.primary.length;
  return Math.ceil(Math.log2((2 * tests) / levelOf(spec)));
}

/** The mean absolute difference between two controls of a unit, at the same levels. */
export function controlSpread(rows: readonly OutcomeRow[], outcome: string): number | null {
  const controls = groupBy(
    rows.filter(({ arm }) => arm === CONTROL),
    ({ game, unit, model, levels }) => JSON.stringify([game, unit, model, levels]),
  );
  const spreads = [...controls.values()].flatMap((own) => {
    const values = own.flatMap((row) => row.outcomes[outcome] ?? []);
    return mean(values.flatMap((a, index) => values.slice(index + 1).map((b) => Math.abs(a - b)))) ?? [];
  });
  return mean(spreads);
}
