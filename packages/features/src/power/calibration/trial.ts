import {
  type ArmRewrite,
  analyzeStudy,
  answerChecks,
  armRewritesOf,
  concludeStudy,
  crossingOf,
  type Effect,
  type Estimated,
  isFound,
  isPositiveControl,
  manipulationOf,
  type OutcomeRow,
  replayUnit,
  type StudySpec,
  simulatedAskers,
  simulateGame,
  Units,
  type Verdict,
} from "@ceteris/experiment";
import { spreadOf } from "@ceteris/stats/power";
import { generatedAnswers, plantedIn } from "./answers";
import { trueValue } from "./crossed-answers";
import { type CalibrationRequest, type Condition, specOf } from "./request";

/** One simulated study to run. It is plain data, so that it can be sent to a thread. */
export interface TrialTask {
  request: CalibrationRequest;
  condition: Condition;
  index: number;
}

export interface Finding extends Pick<Effect, "outcome" | "primary" | "estimate" | "ci" | "p" | "pHolm" | "units"> {
  /** Null for an outcome that gets none. */
  verdict: Pick<Verdict, "verdict" | "margin" | "differed"> | null;
  /** One game's standard deviation, as the planner would take it from this study. */
  deviation: number | null;
  /** Set for a moderation, whose truth need not be the calibration's effect. */
  truth?: number;
}

/** A simulated study as it stood after some of its games. */
export interface Trial {
  calls: number;
  replays: number;
  replayCalls: number;
  /** With factors, these are its moderations. */
  findings: Finding[];
  /** With factors: whether it found in each of Holm's families what is not there, and whether it said that the warning removed the effect. */
  claims?: Record<"falseEffect" | "falseEffectByLevel" | "falseModeration" | "removed", boolean>;
}

/** What a real study would have stored of one game. */
interface Played {
  rows: OutcomeRow[];
  rewrites: ArmRewrite[];
  calls: number;
  replayCalls: number;
}

export async function playGame(spec: StudySpec, bias: number, game: number): Promise<Played> {
  let calls = 0;
  const askers = simulatedAskers(spec.seed, bias, () => calls++);
  const { baseline, units } = await simulateGame(spec, game, askers);
  const baselineCalls = calls;
  const rows: OutcomeRow[] = [];
  const rewrites: ArmRewrite[] = [];
  for (const unit of units) {
    for (const assignment of unit.replays) {
      const { arm, replicate } = assignment;
      const replayed = await replayUnit(spec, game, baseline, unit, assignment, askers);
      rows.push({ game: String(game), unit: unit.name, arm, replicate, outcomes: replayed.outcomes });
      rewrites.push(...armRewritesOf(game, arm, replayed.rewrites));
    }
  }
  return { rows, rewrites, calls, replayCalls: calls - baselineCalls };
}

async function trialOf(spec: StudySpec, games: readonly Played[], { answers, bias }: Condition): Promise<Trial> {
  const rows = games.flatMap((game) => game.rows);
  const rewrites = games.flatMap((game) => game.rewrites);
  const analysis = analyzeStudy(spec, rows, { bootstrap: false });
  const judged = await answerChecks(spec, rewrites, simulatedAskers(spec.seed, 0));
  const conclusions = concludeStudy(spec, rows, analysis, manipulationOf(spec, rewrites, judged));
  const crossing = crossingOf(spec);
  const units = new Units(rows, crossing.factors);
  function findingOf(row: Estimated, given: Finding["verdict"] | undefined): Finding {
    const { outcome, primary, estimate, ci, p, pHolm } = row;
    const verdict = given ? { verdict: given.verdict, margin: given.margin, differed: given.differed } : null;
    const deviation = spreadOf(units.differences(crossing.contrastOf(row), outcome))?.deviation ?? null;
    return { outcome, primary, estimate, ci, p, pHolm, units: row.units, verdict, deviation };
  }
  const total = (of: "calls" | "replayCalls"): number => games.reduce((sum, game) => sum + game[of], 0);
  const counts = { calls: total("calls"), replays: rows.length, replayCalls: total("replayCalls") };
  const effects = analysis.effects
    .filter((effect) => !isPositiveControl(effect))
    .map((row) => ({
      row,
      given: conclusions.verdicts.find(({ contrast, outcome }) => contrast === row.contrast && outcome === row.outcome),
    }));
  const planted = plantedIn(answers);
  if (!planted) return { ...counts, findings: effects.map(({ row, given }) => findingOf(row, given)) };

  const { effectsByLevel, moderations } = conclusions;
  const isNothing = (row: Estimated): boolean => trueValue(row, planted, bias) === 0;
  return {
    ...counts,
    findings: moderations.map((row) => ({
      ...findingOf(row, row as Finding["verdict"]),
      outcome: `moderation by ${row.factor}`,
      truth: trueValue(row, planted, bias),
    })),
    claims: {
      falseEffect: effects.some(({ row, given }) => isNothing(row) && isFound(given)),
      falseEffectByLevel: effectsByLevel.filter(isNothing).some(isFound),
      falseModeration: moderations.filter(isNothing).some(isFound),
      removed: moderations.some(({ change }) => change === "removed"),
    },
  };
}

/** Plays one study in memory, and concludes it at each size as a study that had stopped there. */
export async function runTrial({ request, condition, index }: TrialTask): Promise<Trial[]> {
  const spec = specOf(request, condition, index);
  const { bias, answers } = condition;
  const generated = answers ? generatedAnswers(spec, answers, bias) : [];
  const played: Played[] = generated.map((item) => ({
    ...item,
    calls: item.rows.length,
    replayCalls: item.rows.length,
  }));
  while (played.length < spec.games) played.push(await playGame(spec, bias, played.length + 1));
  return Promise.all(request.games.map((games) => trialOf({ ...spec, games }, played.slice(0, games), condition)));
}
