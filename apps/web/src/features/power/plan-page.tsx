"use client";

import type { PlanInput } from "@ceteris/features/power";
import { Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { useApi } from "../../api";
import { contrastLabel, differenceUnit } from "../../format";
import { explainCommand } from "../../forms";
import { useUrlState } from "../../navigation/url-state";
import { useNouns, useOutcomes, useStudy } from "../../runs";
import { AmountInput, Empty, Failure, FieldScope, Loading, type Option, Panel, Select, useDebounced } from "../../ui";
import { PlanAnswer } from "./plan-answer";

const POWERS: Option[] = [0.5, 0.8, 0.9, 0.95].map((power) => [power, `${100 * power}%`]);

function Planner(): ReactNode {
  const { study: name, spec, effects, moderations = [] } = useStudy();
  const outcomes = useOutcomes().filter((each) =>
    effects.some(({ outcome, p }) => outcome === each.name && p !== null),
  );
  const { cluster } = useNouns();
  const url = useUrlState();
  const outcome = url.text("outcome") ?? (spec.primary[0] as string);
  const scale = outcomes.find((each) => each.name === outcome)?.scale;
  const number = (key: string): number | undefined => (url.text(key) === undefined ? undefined : Number(url.text(key)));

  const margin = spec.margins[outcome];
  const effect = number("effect");
  const asked: PlanInput = {
    outcome,
    contrast: url.text("contrast"),
    factor: url.text("factor"),
    effect: effect && scale === "share" ? effect / 100 : effect,
    budgetUsd: number("budget"),
    power: number("power"),
    tests: number("tests"),
    looks: number("looks"),
    costPerGame: number("cost"),
  };
  const body: PlanInput = JSON.parse(useDebounced(JSON.stringify(asked), 300));
  const ready = margin !== undefined || effect !== undefined || asked.budgetUsd !== undefined;
  // Until the outcomes have come, it is not known whether the effect is in percentage points.
  const settled = outcomes.length > 0 && JSON.stringify(body) === JSON.stringify(asked);
  const plan = useApi("POST /api/studies/{name}/plan", { name, body }, { enabled: ready && settled, keep: true });

  const input = (key: string, label: string, help: string, sentAs = key): ReactNode => (
    <AmountInput
      label={label}
      path={[sentAs]}
      help={help}
      value={url.text(key) ?? ""}
      onChange={(text) => url.set({ [key]: text }, "replace")}
    />
  );
  const factors = [...new Set(moderations.map(({ factor }) => factor))];
  const contrasts = [...new Set(effects.filter(({ primary }) => primary).map(({ contrast }) => contrast))];
  return (
    <FieldScope explain={explainCommand("plan")}>
      <Panel
        title="Plan the next study"
        hint={`This study is the pilot: it gives the noise, and the cost of a ${cluster}.`}
      >
        <div className="fields">
          <Select
            label="Outcome"
            path={["outcome"]}
            value={outcome}
            options={outcomes.map((each): Option => [each.name, each.label])}
            onChange={(value) => url.set({ outcome: value, effect: null })}
          />
          {input(
            "effect",
            `Effect${scale ? ` (${differenceUnit(scale)})` : ""}`,
            `The smallest that would matter.${margin === undefined ? "" : " The study's margin by default."}`,
          )}
          {input("budget", "Budget (US$)", "To see what it buys.", "budgetUsd")}
          <Select
            label="Power"
            path={["power"]}
            value={url.text("power") ?? 0.8}
            options={POWERS}
            onChange={(power) => url.set({ power })}
          />
          <Select
            label="Contrast"
            path={["contrast"]}
            value={url.text("contrast")}
            none="The noisiest"
            options={contrasts.map((each): Option => [each, contrastLabel(each)])}
            onChange={(contrast) => url.set({ contrast })}
          />
          {factors.length > 0 && (
            <Select
              label="Plan for"
              path={["factor"]}
              value={url.text("factor")}
              none="The effect"
              options={factors.map((factor): Option => [factor, `How it differs by ${factor}`])}
              onChange={(factor) => url.set({ factor })}
            />
          )}
          {input("tests", "Tests", "Contrasts × primary outcomes. This study's by default.")}
          {input("looks", "Looks", "Planned looks, the last one too. This study's by default.")}
          {input("cost", `Cost per ${cluster} (US$)`, "With its replays. This study's by default.", "costPerGame")}
        </div>
      </Panel>
      {!ready && <Empty title="Give an effect or a budget" />}
      {ready && <Failure error={plan.error} />}
      {ready && !plan.error && (
        <div className="loaded" aria-busy={!settled || plan.isPlaceholderData}>
          {plan.data ? <PlanAnswer plan={plan.data} /> : <Loading />}
        </div>
      )}
    </FieldScope>
  );
}

export function PlanPage(): ReactNode {
  const { status } = useStudy();
  if (status === "done" || status === "cancelled") return <Planner />;
  return (
    <Empty icon={Hourglass} title="This study has not finished">
      Once it has, it can be the pilot for the next one.
    </Empty>
  );
}
