import { LIMITS } from "../spec";
import type { Forecast } from "./forecast";
import type { Figures, Need, Purchase } from "./plan";

const PILOT_GAMES = 20;
const VERBS = { detect: "detect", ruleOut: "rule out" };
const GOALS = ["detect", "ruleOut"] as const;

const whole = (value: number | null): string => value?.toLocaleString("en-US") ?? "over a million";
/** Rounded down, so that a power just short of the planned one never reads as reaching it. */
export const percent = (share: number): string => `${Math.floor(100 * share + 1e-9)}%`;
const counted = (count: number, noun: string): string => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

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

function needed({ games, costUsd }: Need): string {
  if (games.value === null) return "is out of reach: no study of up to a million games would do";
  const cost =
    costUsd.value === null ? "" : ` and ${ranged(costUsd, (usd) => (usd === null ? "far more" : dollars(usd)))}`;
  return `takes ${ranged(games, whole, " games")}${cost}`;
}

function bought({ budgetUsd, games, effect, power }: Purchase, plan: Figures): string[] {
  const most = games === LIMITS.games ? ", the most that a study may have" : "";
  return [
    `${dollars(budgetUsd)} buys ${counted(games, "game")}${most}.`,
    ...GOALS.map((goal) => {
      const smallest = effect[goal];
      if (!smallest) return `That is too few to ${VERBS[goal]} any effect, however large.`;
      const size = ranged(smallest, (value) => sizeOf(value, plan), unitOf(smallest.value, plan));
      const asked = power && ` For ${effectOf(plan)} their power is ${ranged(power[goal], percent)}.`;
      return `They can ${VERBS[goal]} ${size} with ${percent(plan.power)} power.${asked ?? ""}`;
    }),
  ];
}

export function sentencesOn(plan: Figures): string[] {
  const { needs, budget, power } = plan;
  return [
    ...(needs
      ? [
          `To detect an effect of ${effectOf(plan)} with ${percent(power)} power ${needed(needs.detect)}.`,
          `To rule it out as surely, if there is no effect at all, ${needed(needs.ruleOut)}.`,
        ]
      : []),
    ...(budget ? bought(budget, plan) : []),
  ];
}

export function notesOn(plan: Figures, caution: string | undefined): string[] {
  const { simulated, pilot, tests, testsFound, looks, needs, effect, costPerGame } = plan;
  const sizes = GOALS.flatMap((goal) => needs?.[goal].games.value ?? []);
  return [
    simulated && "Simulated: this pilot says nothing about the noise of any language model.",
    caution && `This outcome gets no verdict. ${caution}`,
    plan.model && `Of the models compared, ${plan.model} is the noisiest, so the plan is for it.`,
    `Ranges in brackets come from the 95% interval of the noise in the pilot's ${pilot.games} games.`,
    pilot.games < PILOT_GAMES && "So few games leave the noise unsure. If you can, pay for the upper end of a range.",
    `The 5% is shared by ${counted(tests, "test")} and ${counted(looks, "look")}. The power is that of the last look.`,
    testsFound > 0 &&
      `The pilot found ${counted(testsFound, "effect")} on other outcomes, which eases Holm's correction. The plan counts on no more than the near end of each 95% interval.`,
    tests > 1 &&
      plan.gamesAtBest !== null &&
      `If all the other tests find their effects, Holm's correction lifts, and ${whole(plan.gamesAtBest)} games would detect this one.`,
    sizes.some((games) => games < PILOT_GAMES) &&
      `With skewed outcomes, intervals from under ${PILOT_GAMES} games hold the truth less often than they should.`,
    sizes.some((games) => games > LIMITS.games) && `A study may have ${whole(LIMITS.games)} games at most.`,
    effect !== null &&
      Math.abs(effect - Math.abs(pilot.estimate)) < 0.1 * effect &&
      "This is close to the pilot's own estimate, which may be too large by luck. Plan for the smallest effect that would matter.",
    costPerGame === null
      ? "The pilot has no cost per game. Give one to see dollars."
      : `A game with its replays costs ${dollars(costPerGame)}.`,
    "The next study is taken to have the pilot's models, arms, replicates and kind of replay, and new games.",
  ].filter((note) => typeof note === "string");
}
