import type { Listening } from "@ceteris/features/validation";
import type { ReactNode } from "react";
import { change, count } from "../../format";
import { boundCells, type CsvRow } from "../../saving/csv";
import { type Column, TablePanel } from "../../ui";
import { ContrastsChart } from "./contrasts-chart";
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
  return { ...counts, lean: lean.estimate, ...boundCells("lean", lean.ci) };
}

export function ListenersView({ scores, order }: Listening): ReactNode {
  return (
    <>
      <div className={styles.pairs}>
        {[...new Set(scores.map(({ question }) => question))].map((question) => (
          <ContrastsChart
            key={question}
            title={question}
            hint="For A − B, +1 means that listeners always pick A, and −1 that they always pick B. p is uncorrected."
            axis="Mean verdict"
            reach={[-1, 1]}
            rows={scores.filter((score) => score.question === question)}
          />
        ))}
      </div>
      <TablePanel
        title="Order bias"
        hint="A lean of +1 always picks the passage read first, and −1 the one read second. It cancels in the verdicts above, but a strong lean leaves them little to go on."
        csvRow={csvRow}
        columns={COLUMNS}
        rows={order}
      />
    </>
  );
}
