import { LIMITS, MOST_ITEMS } from "@ceteris/experiment";
import { InputError, nowhere, refuse } from "@ceteris/input";
import { z } from "zod";
import { type ByGoal, type Figures, figuresSchema, type Need, type Purchase } from "./figures";
import { detecting, type Forecast, type Goal, gamesNeeded, powerAt, rulingOut, smallestEffect } from "./forecast";
import type { Pilot } from "./pilot";
import type { PlanRequest } from "./request";
import { clusterNoun, notesOn, sentencesOn } from "./sentences";
import { targetOf } from "./target";

export const powerPlanSchema = figuresSchema.extend({ sentences: z.array(z.string()), notes: z.array(z.string()) });
export type PowerPlan = z.output<typeof powerPlanSchema>;

const CURVE_POINTS = 25;

/** From the fewest games that have an interval to well past those of interest, with the steps of few games shown. */
function curveSizes(marks: readonly number[]): number[] {
  const last = Math.max(20, Math.ceil(1.5 * Math.max(...marks)));
  const step = Math.ceil(last / CURVE_POINTS);
  const even = Array.from({ length: Math.ceil(last / step) }, (_, index) => (index + 1) * step);
  return [...new Set([5, ...even, ...marks])].filter((games) => games >= 5).sort((a, b) => a - b);
}

export function planFrom(pilot: Pilot, request: PlanRequest): PowerPlan {
  const { contrast, outcome, model, factor, level, reference, spread, tests, others, cells } = targetOf(pilot, request);
  const { budgetUsd, power, looks = pilot.looks, costPerGame = pilot.costPerGame } = request;
  const scene = pilot.scene && {
    itemsPerCluster: pilot.scene.items / spread.games,
    hasPositiveControl: pilot.scene.hasPositiveControl,
  };
  const { gamesPerCluster } = pilot;
  const mostGames = Math.floor(scene ? MOST_ITEMS / scene.itemsPerCluster : LIMITS.games / (gamesPerCluster ?? 1));
  const info = pilot.outcomes.find(({ name }) => name === outcome);
  const asked = request.effect ?? (info && pilot.margins[outcome]);
  const effect = asked === undefined ? null : Math.abs(asked);
  if (effect === null && budgetUsd === undefined)
    throw new InputError("Give an effect to plan for, a budget, or both.");
  if (effect !== null && effect > 1 && info?.scale === "share")
    refuse(
      nowhere,
      ["effect"],
      `${outcome} is a share, so it can't move by more than 100 percentage points.`,
      "Five percentage points are 0.05.",
    );
  if (budgetUsd !== undefined && costPerGame === null)
    refuse(
      nowhere,
      ["costPerGame"],
      `a budget needs a cost per ${clusterNoun(pilot)}, and the pilot has none. Give one.`,
    );

  const byGoal = <Value>(of: (goal: Goal) => Value): ByGoal<Value> => ({
    detect: of(detecting({ tests, looks, others })),
    ruleOut: of(rulingOut({ tests, looks }, cells)),
  });
  const costOf = (games: number | null): number | null =>
    games === null || costPerGame === null ? null : games * costPerGame;
  const powers = (size: number, games: number): ByGoal<Forecast> =>
    byGoal((goal) => powerAt(goal, spread, size, games));

  function needOf(goal: Goal, size: number): Need {
    const games = gamesNeeded(goal, spread, size, power);
    return { games, costUsd: { value: costOf(games.value), range: [costOf(games.range[0]), costOf(games.range[1])] } };
  }

  function purchaseOf(usd: number, price: number): Purchase {
    // $0.30 buys three games at $0.10, though the quotient falls just short of 3.
    const games = Math.min(mostGames, Math.floor(usd / price + 1e-9));
    const smallest = byGoal((goal) => smallestEffect(goal, spread, games, power));
    return { budgetUsd: usd, games, effect: smallest, power: effect === null ? null : powers(effect, games) };
  }

  const needs = effect === null ? null : byGoal((goal) => needOf(goal, effect));
  const budget = budgetUsd === undefined ? null : purchaseOf(budgetUsd, costPerGame as number);
  const drawn = effect ?? budget?.effect.detect?.value;
  const marks = [needs?.detect.games.value, needs?.ruleOut.games.value, budget?.games].flatMap((games) => games ?? []);
  const curveOf = (size: number): Figures["curve"] => ({
    effect: size,
    points: curveSizes(marks).map((games) => ({ games, costUsd: costOf(games), ...powers(size, games) })),
  });
  const figures: Figures = {
    simulated: pilot.simulated,
    contrast,
    outcome,
    ...(model && { model }),
    ...(factor && { factor, level, reference }),
    ...(cells.length > 1 && { cells: cells.length }),
    scale: info?.scale ?? null,
    pilot: spread,
    ...(scene && { scene }),
    ...(gamesPerCluster && { gamesPerCluster }),
    mostGames,
    effect,
    power,
    tests,
    testsFound: others.length,
    looks,
    costPerGame,
    needs,
    gamesAtBest: effect === null ? null : gamesNeeded(detecting({ tests: 1, looks }), spread, effect, power).value,
    budget,
    curve: drawn === undefined || marks.length === 0 ? null : curveOf(drawn),
  };
  const factors = [...new Set(pilot.analysis.moderations?.map((each) => each.factor))];
  return { ...figures, sentences: sentencesOn(figures), notes: notesOn(figures, info?.caution, factors) };
}
