import { counted, listed, nounsOf, percentAtLeast } from "@ceteris/experiment";
import type { Figures, Need, Purchase } from "./figures";
import type { Forecast } from "./forecast";

const PILOT_GAMES = 20;
const VERBS = { detect: "detect", ruleOut: "rule out" };
const GOALS = ["detect", "ruleOut"] as const;

const whole = (value: number | null): string => value?.toLocaleString("en-US") ?? "over a million";

type Grouping = Pick<Figures, "scene" | "gamesPerCluster">;

function perCluster({ scene, gamesPerCluster }: Grouping): number {
  return scene?.itemsPerCluster ?? gamesPerCluster ?? 1;
}

/** What the plan counts is called a cluster wherever it is not one game. */
export function clusterNoun(plan: { scene?: object; gamesPerCluster?: number }): string {
  return plan.gamesPerCluster ? "cluster" : nounsOf(plan).cluster;
}

/** The games, or in a scene the items, that fill so many clusters. */
export function itemsFor(games: number, plan: Grouping): number {
  return Math.ceil(games * perCluster(plan) - 1e-9);
}

function sized(games: number, plan: Figures): string {
  return counted(itemsFor(games, plan), nounsOf(plan).item);
}

function inClusters(games: number, plan: Figures): string {
  return perCluster(plan) !== 1 ? ` in ${counted(games, "cluster")}` : "";
}

function dollars(usd: number): string {
  const digits = usd < 0.01 ? { maximumSignificantDigits: 2 } : {};
  return usd.toLocaleString("en-US", { style: "currency", currency: "USD", ...digits });
}

function sizeOf(value: number, { scale }: Figures): string {
  return (scale === "share" ? 100 * value : value).toLocaleString("en-US", { maximumSignificantDigits: 3 });
}

function unitOf(value: number, plan: Figures): string {
  const unit = plan.scale === "share" ? " percentage point" : plan.scale === "points" ? " point" : "";
  return unit && sizeOf(value, plan) !== "1" ? `${unit}s` : unit;
}

function effectOf(plan: Figures): string {
  return plan.effect === null ? "" : `${sizeOf(plan.effect, plan)}${unitOf(plan.effect, plan)}`;
}

function ranged<Value>({ value, range }: Forecast<Value>, format: (value: Value) => string, unit = ""): string {
  const [low, high] = range.map(format);
  return `${format(value)}${unit}${low === high ? "" : ` (${low} to ${high})`}`;
}

function needed({ games, costUsd }: Need, plan: Figures): string {
  if (games.value === null) return `is out of reach: no study of up to a million ${clusterNoun(plan)}s would do`;
  const cost =
    costUsd.value === null ? "" : ` and ${ranged(costUsd, (usd) => (usd === null ? "far more" : dollars(usd)))}`;
  const items = ranged(games, (count) => whole(count && itemsFor(count, plan)), ` ${nounsOf(plan).item}s`);
  return `takes ${items}${inClusters(games.value, plan)}${cost}`;
}

function bought({ budgetUsd, games, effect, power }: Purchase, plan: Figures): string[] {
  const most = games === plan.mostGames ? ", the most that a study may have" : "";
  return [
    `${dollars(budgetUsd)} buys ${sized(games, plan)}${inClusters(games, plan)}${most}.`,
    ...GOALS.map((goal) => {
      const smallest = effect[goal];
      if (!smallest) return `That is too few to ${VERBS[goal]} any effect, however large.`;
      const size = ranged(smallest, (value) => sizeOf(value, plan), unitOf(smallest.value, plan));
      const asked = power && ` For ${effectOf(plan)} their power is ${ranged(power[goal], percentAtLeast)}.`;
      return `They can ${VERBS[goal]} ${size} with ${percentAtLeast(plan.power)} power.${asked ?? ""}`;
    }),
  ];
}

export function sentencesOn(plan: Figures): string[] {
  const { needs, budget, power, factor, level, reference } = plan;
  const goal = factor
    ? `a difference of ${effectOf(plan)} between the effects at ${level} and ${reference}`
    : `an effect of ${effectOf(plan)}`;
  return [
    ...(needs
      ? [
          `To detect ${goal} with ${percentAtLeast(power)} power ${needed(needs.detect, plan)}.`,
          `To rule it out as surely, if there is no ${factor ? "difference" : "effect"} at all, ${needed(needs.ruleOut, plan)}.`,
        ]
      : []),
    ...(budget ? bought(budget, plan) : []),
  ];
}

export function notesOn(plan: Figures, caution: string | undefined, factors: readonly string[]): string[] {
  const { simulated, pilot, tests, testsFound, looks, needs, effect, costPerGame, scene, mostGames } = plan;
  const cluster = clusterNoun(plan);
  const crossed = factors.length > 0 ? ", factors" : "";
  const sizes = GOALS.flatMap((goal) => needs?.[goal].games.value ?? []);
  return [
    simulated && "Simulated: this pilot says nothing about the noise of any language model.",
    caution && `This outcome gets no verdict. ${caution}`,
    plan.model && `Of the models compared, ${plan.model} is the noisiest, so the plan is for it.`,
    plan.cells !== undefined &&
      `This is an average of ${plan.cells} cells, and to rule it out is to rule out each. The plan takes them to be independent.`,
    !plan.factor &&
      factors.length > 0 &&
      `This plan is not for a moderation, which is noisier and usually takes more ${cluster}s. To plan for one, choose its factor: the pilot has ${listed(factors)}.`,
    `Ranges in brackets come from the 95% interval of the noise in the pilot's ${pilot.games} ${cluster}s.`,
    pilot.games < PILOT_GAMES &&
      `So few ${cluster}s leave the noise unsure. If you can, pay for the upper end of a range.`,
    `The 5% is shared by ${counted(tests, "test")} and ${counted(looks, "look")}. The power is that of the last look.`,
    testsFound > 0 &&
      `The pilot found ${counted(testsFound, "effect")} on other outcomes, which eases Holm's correction. The plan counts on no more than the near end of each 95% interval.`,
    tests > 1 &&
      plan.gamesAtBest !== null &&
      `If all the other tests find their effects, Holm's correction lifts, and ${sized(plan.gamesAtBest, plan)} would detect this one.`,
    sizes.some((games) => games < PILOT_GAMES) &&
      `With skewed outcomes, intervals from under ${PILOT_GAMES} ${cluster}s hold the truth less often than they should.`,
    sizes.some((games) => games > mostGames) && `A study may have ${sized(mostGames, plan)} at most.`,
    effect !== null &&
      Math.abs(effect - Math.abs(pilot.estimate)) < 0.1 * effect &&
      "This is close to the pilot's own estimate, which may be too large by luck. Plan for the smallest effect that would matter.",
    costPerGame === null
      ? `The pilot has no cost per ${cluster}. Give one to see dollars.`
      : `A ${cluster} with its replays costs ${dollars(costPerGame)}.`,
    scene?.hasPositiveControl === false &&
      "The scene names no positive control. Without one, no number of items rules an effect out.",
    scene
      ? `The next study is taken to have the pilot's scene, models, arms${crossed} and replicates, and new items${scene.itemsPerCluster === 1 ? "" : `, ${Number(scene.itemsPerCluster.toFixed(1))} to a cluster as in the pilot. More items in the same clusters would add less`}.`
      : `The next study is taken to have the pilot's models, arms${crossed}, replicates and kind of replay, and new games.`,
    plan.gamesPerCluster !== undefined &&
      `The pilot's games held copies, ${Number(plan.gamesPerCluster.toFixed(1))} to a cluster, and the plan takes the same. More games on the same scenarios add no clusters.`,
  ].filter((note) => typeof note === "string");
}
