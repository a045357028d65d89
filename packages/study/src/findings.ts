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
export function formatDifference(value: number, { scale }: Pick<OutcomeInfo, "scale">): string {
  const size = scale === "share" ? (100 * Math.abs(value)).toFixed(1) : Math.abs(value).toFixed(2);
  return `${Number(size) === 0 ? "" : value < 0 ? "−" : "+"}${size}`;
}

export function formatP(p: number): string {
  return p < 0.001 ? "< 0.001" : p.toFixed(3);
}

function isFound({ pHolm }: Effect): boolean {
  return pHolm !== null && pHolm <= 0.05;
}

function clause(effect: Effect, outcome: OutcomeInfo): string {
  const { estimate, ci, pHolm, games } = effect;
  if (estimate === null || pHolm === null) return `${outcome.label}: no unit has this outcome in both arms.`;
  const size = `${formatDifference(estimate, outcome)}${{ share: " percentage points", points: " points", count: "" }[outcome.scale]}`;
  if (!ci)
    return `${outcome.label}: ${size}, but ${games} ${games === 1 ? "game is" : "games are"} too few to say how sure that is.`;
  const range = `${formatDifference(ci[0], outcome)} to ${formatDifference(ci[1], outcome)}`;
  const p = `corrected p ${pHolm < 0.001 ? "" : "= "}${formatP(pHolm)}`;
  if (isFound(effect))
    return `${outcome.label}: clearly ${estimate < 0 ? "lower" : "higher"}, ${size} (95% interval ${range}; ${p}).`;
  return `${outcome.label}: no clear difference, ${size} (95% interval ${range}; ${p}).`;
}

/** For each contrast, what its primary outcomes showed and how surely. */
export function sentencesOf(
  effects: readonly Effect[],
  outcomes: readonly OutcomeInfo[],
): { contrast: string; found: boolean; text: string }[] {
  return [...new Set(effects.map(({ contrast }) => contrast))].map((contrast) => {
    const primary = effects.filter((effect) => effect.contrast === contrast && effect.primary);
    const clauses = primary.map((effect) =>
      clause(effect, outcomes.find(({ name }) => name === effect.outcome) as OutcomeInfo),
    );
    return { contrast, found: primary.some(isFound), text: clauses.join(" ") };
  });
}
