import { intervalSchema } from "@ceteris/stats";
import { z } from "zod";
import type { Calibration } from "./calibrate";
import { type Condition, kindOf } from "./request";
import type { ConditionRates, OutcomeRates, Rate } from "./summary";

/** A share and its interval. A dot that has `predicted` shows the planner's figure beside it. */
const dotSchema = z.object({
  label: z.string(),
  share: z.number(),
  ci: intervalSchema,
  predicted: z.number().optional(),
});

/** Shares on one axis, in groups. The dashboard and the chart file draw the same ones. */
export const chartSchema = z.object({
  title: z.string(),
  hint: z.string(),
  target: z.number().describe("The share to hope for."),
  ticks: z.array(z.number()),
  groups: z.array(z.object({ name: z.string(), dots: z.array(dotSchema) })),
});

export type Dot = z.output<typeof dotSchema>;
export type Chart = z.output<typeof chartSchema>;

function sizeOf(games: number, { answers }: Condition): string {
  return `${games} ${answers ? "items" : "games"}`;
}

function dotOf(label: string, rate: Rate | null | undefined, predicted?: number): Dot[] {
  return rate ? [{ label, share: rate.share, ci: rate.ci, predicted }] : [];
}

function chart(title: string, hint: string, target: number, all: Chart["groups"]): Chart[] {
  const groups = all.filter(({ dots }) => dots.length > 0);
  const shown = [
    target,
    ...groups.flatMap(({ dots }) => dots.flatMap(({ ci, predicted }) => [...ci, predicted ?? target])),
  ];
  const [low, high] = [Math.min(...shown), Math.max(...shown)];
  const steps = high - low > 0.4 ? 4 : high - low > 0.2 ? 10 : 20;
  const first = Math.floor(low * steps);
  const ticks = Array.from({ length: Math.ceil(high * steps) - first + 1 }, (_, index) => (first + index) / steps);
  return groups.length > 0 ? [{ title, hint, target, ticks, groups }] : [];
}

function byOutcome(condition: ConditionRates, dots: (label: string, rates: OutcomeRates) => Dot[]): Chart["groups"] {
  return condition.truths.map(({ outcome }) => ({
    name: outcome,
    dots: condition.sizes.flatMap(({ games, outcomes }) =>
      outcomes.filter((rates) => rates.outcome === outcome).flatMap((rates) => dots(sizeOf(games, condition), rates)),
    ),
  }));
}

function falseAlarms(fair: readonly ConditionRates[]): Chart[] {
  const groups = fair.flatMap((condition) =>
    (["primary", "exploratory"] as const).map((family) => ({
      name: `${family} outcomes, ${kindOf(condition)}`,
      dots: condition.sizes.flatMap(({ games, anyFound }) => dotOf(sizeOf(games, condition), anyFound[family])),
    })),
  );
  const hint =
    "Studies with no bias that found anything in a family, after Holm's correction. It should be 5% at most.";
  return chart("False alarms", hint, 0.05, groups);
}

function powerByCalls(biased: readonly ConditionRates[]): Chart[] {
  const groups = biased.flatMap((condition) => {
    const outcome = condition.sizes[0]?.outcomes.find(({ primary }) => primary)?.outcome;
    const dots = condition.sizes.flatMap(({ callsPerStudy, outcomes }) =>
      dotOf(
        `${Math.round(callsPerStudy).toLocaleString("en-US")} calls`,
        outcomes.find((rates) => rates.outcome === outcome)?.found,
      ),
    );
    return { name: `${condition.name}: ${outcome}`, dots };
  });
  return chart(
    "Power for the calls made",
    "Power after Holm's correction, by a study's mean number of model calls.",
    0.8,
    groups,
  );
}

function chartsOfOutcomes(conditions: readonly ConditionRates[]): Chart[] {
  const power = conditions
    .filter(({ bias }) => bias > 0)
    .flatMap((condition) =>
      chart(
        `Power. ${condition.name}`,
        "Studies that found the effect, after Holm's correction in the outcome's family.",
        0.8,
        byOutcome(condition, (label, { found, predicted }) => dotOf(label, found, predicted?.found?.mean)),
      ),
    );
  const covered = conditions.flatMap((condition) =>
    chart(
      `Coverage. ${condition.name}`,
      "Studies whose 95% interval held the true effect.",
      0.95,
      byOutcome(condition, (label, { coverage }) => dotOf(label, coverage)),
    ),
  );
  return [...power, ...covered];
}

/** The short charts come first: full replays have many more outcomes. */
export function chartsOf({ conditions }: Calibration): Chart[] {
  return [
    ...falseAlarms(conditions.filter(({ bias }) => bias === 0)),
    ...powerByCalls(conditions.filter(({ bias }) => bias > 0)),
    ...["probe", "full"].flatMap((kind) => chartsOfOutcomes(conditions.filter(({ replay }) => replay === kind))),
  ];
}
