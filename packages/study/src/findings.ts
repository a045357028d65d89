import type { OutcomeInfo } from "@ceteris/engine";
import { mean } from "@ceteris/stats";
import { armName } from "@ceteris/wording";
import { type Analysis, analyze, type Effect } from "./analysis/analyze";
import type { OutcomeRow } from "./analysis/rows";
import { unitsByGame } from "./analysis/units";
import { gameNamed } from "./check";
import { CONTROL, type StudySpec } from "./spec";

export function outcomesOf(game: string): OutcomeInfo[] {
  return gameNamed(game).outcomes.map(({ compute: _, ...info }) => info);
}

export function analyzeStudy(spec: StudySpec, rows: readonly OutcomeRow[]): Analysis {
  const { contrasts, primary, weighting, seed } = spec;
  const outcomes = outcomesOf(spec.game).map(({ name }) => name);
  return analyze(rows, {
    control: CONTROL,
    arms: [...spec.arms.map(armName), CONTROL],
    contrasts,
    outcomes,
    primary,
    weighting,
    seed,
  });
}

/** The fewest games with which a primary effect could pass Holm's correction: n games give no p below 2 / 2ⁿ. */
export function fewestGames(spec: StudySpec): number {
  const tests = analyzeStudy(spec, []).effects.filter(({ primary }) => primary).length;
  return Math.ceil(Math.log2((2 * tests) / 0.05));
}

/** The mean absolute difference between two controls of a unit. */
export function controlSpread(rows: readonly OutcomeRow[], outcome: string): number | null {
  const spreads = unitsByGame(rows)
    .flat()
    .flatMap(({ arms }) => {
      const values = (arms.get(CONTROL) ?? []).flatMap((row) => row.outcomes[outcome] ?? []);
      return mean(values.flatMap((a, index) => values.slice(index + 1).map((b) => Math.abs(a - b)))) ?? [];
    });
  return mean(spreads);
}

/** A difference in an outcome's own scale: a share in percentage points. */
function formatDifference(value: number, { scale }: Pick<OutcomeInfo, "scale">): string {
  const size = scale === "share" ? (100 * Math.abs(value)).toFixed(1) : Math.abs(value).toFixed(2);
  return `${Number(size) === 0 ? "" : value < 0 ? "−" : "+"}${size}`;
}

export function formatP(p: number): string {
  return p < 0.001 ? "< 0.001" : p.toFixed(3);
}

/** An outcome with a caution, such as one that only survivors have, gets no verdict. */
function isFound({ pHolm }: Effect, { caution }: OutcomeInfo): boolean {
  return pHolm !== null && pHolm <= 0.05 && !caution;
}

function clause(effect: Effect, outcome: OutcomeInfo): string {
  const { estimate, ci, pHolm, games } = effect;
  if (estimate === null || pHolm === null) return `${outcome.label}: no unit has this outcome in both arms.`;
  const size = `${formatDifference(estimate, outcome)}${{ share: " percentage points", points: " points", count: "" }[outcome.scale]}`;
  if (!ci)
    return `${outcome.label}: ${size}, but ${games} ${games === 1 ? "game is" : "games are"} too few to say how sure that is.`;
  const range = `${formatDifference(ci[0], outcome)} to ${formatDifference(ci[1], outcome)}`;
  const p = `corrected p ${pHolm < 0.001 ? "" : "= "}${formatP(pHolm)}`;
  const figures = `${size} (95% interval ${range}; ${p})`;
  if (outcome.caution) return `${outcome.label}: ${figures}, which gets no verdict. ${outcome.caution}`;
  if (isFound(effect, outcome)) return `${outcome.label}: clearly ${estimate < 0 ? "lower" : "higher"}, ${figures}.`;
  const uncorrected = ci[0] > 0 || ci[1] < 0 ? " once corrected for the number of tests" : "";
  return `${outcome.label}: no clear difference${uncorrected}, ${figures}.`;
}

/** For each contrast, what its primary outcomes showed and how surely. */
export function sentencesOf(
  effects: readonly Effect[],
  outcomes: readonly OutcomeInfo[],
): { contrast: string; found: boolean; text: string }[] {
  return [...new Set(effects.map(({ contrast }) => contrast))].map((contrast) => {
    const primary = effects.filter((effect) => effect.contrast === contrast && effect.primary);
    const outcomeOf = (effect: Effect): OutcomeInfo =>
      outcomes.find(({ name }) => name === effect.outcome) as OutcomeInfo;
    const text = primary.map((effect) => clause(effect, outcomeOf(effect))).join(" ");
    return { contrast, found: primary.some((effect) => isFound(effect, outcomeOf(effect))), text };
  });
}
