import type { TestedGate } from "@ceteris/features/gate-test";
import { type ReactNode, useState } from "react";
import { call, useApi } from "../../api";
import { explainCommand, Form, type Values } from "../../forms";
import { FollowUpCost, useStudy } from "../../runs";
import { BudgetInput, CountInput, Input, Panel, Select } from "../../ui";
import { type Price, PriceFields, priceIn } from "../validation";

const GATES: Record<TestedGate, [label: string, cost: string]> = {
  rules: ["Rules alone", "No model calls."],
  standard: ["Standard", "Up to 2 calls a rewrite."],
  strict: ["Strict", "Up to 4 calls a rewrite."],
};

function settingsIn(values: Values): { judge?: string; items: number; budgetUsd?: number; price?: Price } {
  const { text, number } = values;
  return { judge: text("judge"), items: number("items") ?? 0, budgetUsd: number("budgetUsd"), price: priceIn(values) };
}

export function LaunchForm({ onLaunched }: { onLaunched(id: string): void }): ReactNode {
  const { study, spec } = useStudy();
  const [gate, setGate] = useState<TestedGate>(spec.gate);
  const [settings, setSettings] = useState<ReturnType<typeof settingsIn>>({ items: 30 });
  const estimate = useApi(
    "POST /api/studies/{name}/corruption-tests/estimate",
    { name: study, body: { gate, ...settings } },
    { enabled: gate !== "rules" },
  );
  return (
    <Panel
      title="Corruption test"
      hint="Builds rewrites of this study's utterances that keep the meaning, or break one of six things, and counts how many a gate gets right."
    >
      <Form
        action="Run the test"
        explain={explainCommand("corrupt")}
        send={(values) =>
          call("POST /api/studies/{name}/corruption-tests", { name: study, body: { gate, ...settingsIn(values) } })
        }
        onSent={({ id }) => onLaunched(id)}
        onChange={(values) => setSettings(settingsIn(values))}
      >
        <div className="fields">
          <Select
            label="Gate"
            path={["gate"]}
            help={GATES[gate][1]}
            value={gate}
            options={Object.entries(GATES).map(([value, [label]]) => [value, label])}
            onChange={(value) => setGate(value as TestedGate)}
          />
          <Input
            label="Judge"
            help="As provider/model."
            name="judge"
            defaultValue={spec.models.judge}
            disabled={gate === "rules"}
          />
          <CountInput
            label="Rewrites of each kind"
            help="There are seven kinds, with the faithful."
            name="items"
            required
            max={500}
            defaultValue={30}
          />
          <BudgetInput help="Empty spends from the study's budget." disabled={gate === "rules"} />
        </div>
        <div className="fields">
          <PriceFields disabled={gate === "rules"} />
        </div>
        <FollowUpCost estimate={estimate.data} />
      </Form>
    </Panel>
  );
}
