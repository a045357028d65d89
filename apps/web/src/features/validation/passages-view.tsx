import type { Availability, ValidationMeasures } from "@ceteris/features/validation";
import type { ReactNode } from "react";
import { useApi } from "../../api";
import { count, counted, figure, label } from "../../format";
import { useUrlState } from "../../navigation/url-state";
import { useNouns } from "../../runs";
import { SaveCsv } from "../../saving/save-button";
import { Check, type Column, Empty, Loaded, Panel, Paragraphs, Select, Table, TablePanel, Worded } from "../../ui";
import { ContrastsChart, csvOf } from "./contrasts-chart";
import { conditionName } from "./names";

import styles from "./validation.module.css";

type Measure = ValidationMeasures["measures"][number];

const AVAILABILITY: Column<Availability["arms"][number]>[] = [
  { header: "Arm", cell: ({ arm }) => arm },
  { header: "Available", kind: "number", cell: ({ available }) => count(available) },
  { header: "Refused by the gate", kind: "number", cell: ({ refused }) => count(refused) },
  { header: "Untouched by the arm", kind: "number", cell: ({ untouched }) => count(untouched) },
];

function Contrasts({ measures, contrasts }: ValidationMeasures): ReactNode {
  const url = useUrlState();
  const sample = url.text("sample") === "steady" ? "steady" : "all";
  const others = measures.filter(({ tier }) => tier !== "primary");
  const other = others.find(({ name }) => name === url.text("measure")) ?? others[0];
  const chart = ({ name, label, meaning, tier, unavailable }: Measure): ReactNode =>
    unavailable ? (
      <Panel key={name} title={label} hint={meaning}>
        <p className="muted">
          Unavailable. <Worded>{unavailable}</Worded> No model is asked again.
        </p>
      </Panel>
    ) : (
      <ContrastsChart
        key={name}
        title={`${label}${sample === "steady" ? ", steadiest passages" : ""}`}
        hint={`${meaning} Benjamini–Hochberg corrects p among the ${tier === "primary" ? "primary" : "other"} measures.`}
        axis="Difference"
        rows={contrasts.filter((contrast) => contrast.measure === name && contrast.sample === sample)}
      />
    );
  return (
    <>
      <div className="filters">
        <Select
          label="Beside the primary measures"
          value={other?.name}
          options={others.map(({ name, label }) => [name, label])}
          onChange={(measure) => url.set({ measure }, "replace")}
        />
        <Check
          label="Only the passages whose sentence count changed least"
          checked={sample === "steady"}
          onChange={(checked) => url.set({ sample: checked ? "steady" : null }, "replace")}
        />
        <SaveCsv subject="all contrasts" rows={() => contrasts.map(csvOf)} />
      </div>
      <div className={styles.pairs}>
        {measures.filter(({ tier }) => tier === "primary").map(chart)}
        {other && chart(other)}
      </div>
    </>
  );
}

function Means({ measures, levels, notes }: ValidationMeasures): ReactNode {
  const { cluster } = useNouns();
  const columns: Column<Measure>[] = [
    { header: "Measure", cell: ({ label, meaning }) => <span title={meaning}>{label}</span> },
    ...levels.map(
      ({ arm, passages, means }): Column<Measure> => ({
        header: `${conditionName(arm)} (${count(passages)})`,
        kind: "number",
        cell: ({ name, unavailable }) =>
          unavailable ? <span className="muted">unavailable</span> : figure(means[name]),
      }),
    ),
  ];
  const missing = [...new Set(measures.flatMap(({ unavailable }) => unavailable ?? []))].map(
    (how) => `${measures.flatMap(({ label, unavailable }) => (unavailable === how ? label : [])).join(", ")}: ${how}`,
  );
  return (
    <Panel
      flush
      title="Means"
      hint={`Over the passages available in each condition, with ${cluster}s weighing equally.`}
      actions={<SaveCsv subject="means" rows={() => levels.map(({ means, ...level }) => ({ ...level, ...means }))} />}
    >
      <Table label="Means" columns={columns} rows={measures} />
      <div className="panel-body stack tight">
        <Paragraphs lines={[...notes, ...missing]} className="hint" />
      </div>
    </Panel>
  );
}

export function PassagesView({ id, drawn, arms }: Availability & { id: string }): ReactNode {
  const nouns = useNouns();
  const query = useApi("GET /api/validations/{id}/measures", { id }, { enabled: drawn > 0 });
  if (drawn === 0) return <Empty title="There is no passage to measure" />;
  return (
    <Loaded query={query}>
      {(measured) => (
        <>
          {arms.length > 0 && <Contrasts {...measured} />}
          <Means {...measured} />
          <TablePanel
            title={`Availability of ${counted(drawn, "passage")}`}
            hint="A passage enters a contrast only if every one of its utterances is available in both conditions."
            label="Availability"
            columns={AVAILABILITY}
            rows={arms}
          />
          <TablePanel
            paged
            subject="Passages"
            title="Passages"
            rows={measured.passages}
            columns={[
              { header: label(nouns.game), kind: "number", cell: ({ game }) => game },
              { header: "Speaker", cell: ({ seat }) => seat },
              { header: "Condition", cell: ({ arm }) => conditionName(arm) },
              { header: "Text", kind: "prose", cell: ({ text }) => text },
            ]}
            csvRow={({ measures: { notes, ...values }, ...passage }) => ({ ...passage, ...values })}
          />
        </>
      )}
    </Loaded>
  );
}
