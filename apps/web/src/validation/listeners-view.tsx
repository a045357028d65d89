import type { Listening } from "@ceteris/study/validation";
import type { ReactNode } from "react";
import { count } from "../format/numbers";
import { change } from "../measures/figures";
import type { CsvRow } from "../saving/csv";
import { SaveCsv } from "../saving/save-button";
import { Panel } from "../ui/panel";
import { type Column, Table } from "../ui/table";
import { IntervalChart } from "./interval-chart";
import styles from "./validation.module.css";

type Row = Listening["order"][number];

const COLUMNS: Column<Row>[] = [
  { header: "Listener", cell: ({ model }) => model },
  { header: "Question", kind: "prose", cell: ({ question }) => question },
  { header: "Lean", kind: "number", cell: ({ lean }) => <strong>{change(lean.estimate, lean.ci)}</strong> },
  { header: "First", kind: "number", cell: ({ first }) => count(first) },
  { header: "Second", kind: "number", cell: ({ second }) => count(second) },
  { header: "Neither", kind: "number", cell: ({ neither }) => count(neither) },
  { header: "Same in both orders", kind: "number", cell: (row) => `${count(row.consistent)} of ${count(row.pairs)}` },
  { header: "Invalid pairs", kind: "number", cell: ({ invalid }) => count(invalid) },
];

function csvRow({ lean, ...counts }: Row): CsvRow {
  return { ...counts, lean: lean.estimate, lean_low: lean.ci?.[0], lean_high: lean.ci?.[1] };
}

export function ListenersView({ scores, order }: Listening): ReactNode {
  return (
    <>
      <div className={styles.pairs}>
        {[...new Set(scores.map(({ question }) => question))].map((question) => (
          <IntervalChart
            key={question}
            title={question}
            hint="For A − B, +1 means that listeners always pick A, and −1 that they always pick B. p is uncorrected."
            axis="Mean verdict"
            reach={[-1, 1]}
            rows={scores.filter((score) => score.question === question)}
          />
        ))}
      </div>
      <Panel
        flush
        title="Order bias"
        hint="A lean of +1 always picks the passage read first, and −1 the one read second. It cancels in the verdicts above, but a strong lean leaves them little to go on."
        actions={<SaveCsv subject="order bias" rows={() => order.map(csvRow)} />}
      >
        <Table label="Order bias" columns={COLUMNS} rows={order} rowKey={(row) => `${row.model} ${row.question}`} />
      </Panel>
    </>
  );
}
