import type { Validations } from "@ceteris/features/validation";
import { type ComponentProps, type ReactNode, useState } from "react";
import { call } from "../../api";
import { fileText, ModelField } from "../../forms";
import { useNouns } from "../../runs";
import { Check, CountInput, Input, Problem, Select } from "../../ui";
import { Launcher } from "./launcher";
import { PARTS } from "./names";

interface Props {
  onStarted(id: string): void;
}

const GATES = [
  ["strict", "Strict"],
  ["standard", "Standard"],
] as const;

/** The judge that was typed, if any, and the props of its field. */
function useJudge(): [string | undefined, ComponentProps<typeof ModelField>] {
  const [value, onChange] = useState<string>();
  return [value, { label: "Judge", path: ["judge"], value, onChange }];
}

export function ValidationForm({ runId, offer, onStarted }: Props & { runId: string; offer: Validations }): ReactNode {
  const [parts, setParts] = useState(offer.parts);
  const [gate, setGate] = useState<(typeof GATES)[number][0]>("strict");
  const [judge, judgeField] = useJudge();
  const nouns = useNouns();
  const hasArms = offer.parts.includes("listeners");
  return (
    <Launcher
      command="validate"
      budgetUsd={offer.budgetUsd}
      onStarted={onStarted}
      send={({ list, number }, limits) => {
        const [games, passages, rewrites] = ["games", "passages", "rewrites"].map(number);
        const body = { parts, gate, judge, listeners: list("listeners"), games, passages, rewrites };
        return call("POST /api/runs/{id}/validations", { id: runId, body: { ...body, ...limits } });
      }}
    >
      <div className="fields">
        {offer.parts.map((part) => (
          <Check
            key={part}
            label={PARTS[part].title}
            help={PARTS[part].help}
            checked={parts.includes(part)}
            onChange={(checked) => setParts(checked ? [...parts, part] : parts.filter((each) => each !== part))}
          />
        ))}
      </div>
      <Problem path={["parts"]} label="Parts" />
      <div className="fields">
        <ModelField
          {...judgeField}
          help="Labels politeness and rates CEFR bands."
          placeholder={offer.judge ?? "provider/model"}
        />
        {hasArms && (
          <>
            <Input label="Listening models" help="With commas between. The judge by default." name="listeners" />
            <Select
              label="Gate"
              path={["gate"]}
              help="What the passages' rewrites must pass."
              value={gate}
              options={GATES}
              onChange={(chosen) => setGate(chosen as typeof gate)}
            />
            <CountInput label="Most rewrites" help="Of each arm, to label." name="rewrites" placeholder="40" />
          </>
        )}
        <CountInput label={`Most ${nouns.game}s`} help="Finished ones, from the first." name="games" placeholder="30" />
        <CountInput label="Most passages" help={`Spread over the ${nouns.game}s.`} name="passages" placeholder="60" />
      </div>
    </Launcher>
  );
}

export function ScoringForm({ usual, onStarted }: Props & { usual: string }): ReactNode {
  const [judge, judgeField] = useJudge();
  return (
    <Launcher
      command="judge"
      budgetUsd={null}
      onStarted={onStarted}
      send={async ({ data, text, list, number }, limits) => {
        const file = data.get("file") as File;
        const columns = { textColumn: text("textColumn"), labelColumns: list("labelColumns") };
        const body = {
          fileName: file.name,
          text: await fileText(file),
          judge: judge ?? usual,
          items: number("items"),
        };
        return call("POST /api/judge-scorings", { body: { ...body, ...columns, ...limits } });
      }}
    >
      <Input
        label="Labelled file"
        help="CSV, with a row for each utterance. A label is bald, positive, negative, off_record, mixed or unusable."
        name="file"
        path={["text"]}
        type="file"
        accept=".csv,.tsv,.txt"
        required
      />
      <div className="fields">
        <ModelField {...judgeField} help="The model to score." placeholder={usual} />
        <Input label="Text column" help="By default text, utterance, rewrite or response." name="textColumn" />
        <Input
          label="Label columns"
          help="With commas between. By default, those named label… or strateg…"
          name="labelColumns"
        />
        <CountInput
          label="Most rows"
          help="Drawn with the seed. Each takes three calls."
          name="items"
          placeholder="all"
        />
      </div>
    </Launcher>
  );
}
