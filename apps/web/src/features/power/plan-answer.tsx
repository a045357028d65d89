import type { Forecast, PowerPlan } from "@ceteris/features/power";
import type { ReactNode } from "react";
import { count, effectLabel, label, money } from "../../format";
import { useNouns, useOutcomes } from "../../runs";
import { Bullets, type Figure, Figures, Panel, Paragraphs, SimulatedTag } from "../../ui";
import { NextStudies } from "./next-studies";
import { PowerCurve } from "./power-curve";

function figure(label: string, { value, range }: Forecast<number | null>, format: (value: number) => string): Figure[] {
  const [low, high] = range.map((end) => (end === null ? "far more" : format(end)));
  return value === null ? [] : [[label, format(value), `${low} to ${high}`]];
}

export function PlanAnswer({ plan }: { plan: PowerPlan }): ReactNode {
  const { needs, budget, sentences, notes } = plan;
  const many = label(`${useNouns().cluster}s`);
  const outcome = useOutcomes().find(({ name }) => name === plan.outcome)?.label ?? plan.outcome;
  const items: Figure[] = [
    ...(needs
      ? [
          ...figure(`${many} to detect it`, needs.detect.games, count),
          ...figure("Cost to detect it", needs.detect.costUsd, money),
          ...figure(`${many} to rule it out`, needs.ruleOut.games, count),
          ...figure("Cost to rule it out", needs.ruleOut.costUsd, money),
        ]
      : []),
    ...(budget ? [[`${many} in the budget`, count(budget.games)] as const] : []),
  ];
  return (
    <>
      <Panel
        title="What it takes"
        hint={`${outcome}, ${effectLabel(plan)}`}
        actions={<SimulatedTag when={plan.simulated} />}
      >
        <Figures items={items} />
        <div>
          <Paragraphs lines={sentences} />
        </div>
        <NextStudies plan={plan} />
        <Bullets lines={notes} />
      </Panel>
      {plan.curve && <PowerCurve plan={plan} curve={plan.curve} />}
    </>
  );
}
