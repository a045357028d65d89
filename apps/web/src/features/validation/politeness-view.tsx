import type { Scoring, Strategies } from "@ceteris/features/validation";
import type { ReactNode } from "react";
import { count, MISSING, shareInterval } from "../../format";
import { pick } from "../../saving/csv";
import { type Column, Empty, TablePanel } from "../../ui";
import { AgreementPanel } from "./agreement-panel";
import { JudgedTable } from "./judged-table";
import { countColumns, ShareChart, STRATEGIES } from "./share-chart";
import styles from "./validation.module.css";

type Row = Strategies["rows"][number];

const PALETTE = { ...STRATEGIES, unusable: "var(--bad)", undecided: "var(--edge)" };

const COLUMNS: Column<Row>[] = [
  { header: "Arm", cell: ({ arm }) => arm },
  { header: "Assigned", cell: ({ assigned }) => assigned ?? <span className="muted">as the original</span> },
  {
    header: "Matched",
    kind: "number",
    cell: ({ matched, n }) => <strong>{`${count(matched)} of ${count(n)}`}</strong>,
  },
  { header: "Exact 95% interval", kind: "number", cell: ({ ci }) => shareInterval(ci) },
  ...countColumns<Row>(Object.keys(PALETTE)),
];

const groupOf = ({ arm, assigned }: Row): string => (assigned ? `${arm}: ${assigned}` : arm);

export function PolitenessView({ rows, agreement, rewrites }: Strategies): ReactNode {
  if (rows.length === 0) return <Empty title="No rewrite was labelled" />;
  return (
    <>
      <TablePanel
        title="Assigned against judged"
        hint="Where an arm assigns no strategy, a rewrite matches if it is labelled as its original is."
        columns={COLUMNS}
        rows={rows}
      />
      <div className={styles.pairs}>
        <ShareChart
          title="Judged strategies"
          palette={PALETTE}
          rows={rows.map((row) => ({ group: groupOf(row), counts: row.counts }))}
        />
        {agreement && <AgreementPanel against="the assigned strategy" agreement={agreement} />}
      </div>
      <JudgedTable
        title="Labelled rewrites"
        rows={rewrites}
        columns={[{ header: "Arm", cell: ({ arm, condition }) => (arm === condition ? arm : `${arm}: ${condition}`) }]}
        csvRow={(row) => ({
          ...pick(row, ["game", "arm", "condition", "speaker", "original"]),
          original_judged: row.before?.label,
        })}
      />
    </>
  );
}

export function ScoringView({ comparisons, unanimous, rows, columns }: Scoring & { columns: string[] }): ReactNode {
  return (
    <>
      <p className="muted">
        The judge's three passes were unanimous on {count(unanimous)} of {count(rows.length)} rows. A row with no
        majority counts as a disagreement.
      </p>
      <div className={styles.pairs}>
        {comparisons.map((comparison) => (
          <AgreementPanel key={comparison.against} against={comparison.against} agreement={comparison} />
        ))}
      </div>
      <JudgedTable
        title="Labelled rows"
        rows={rows}
        columns={[
          { header: "Line", kind: "number", cell: ({ line }) => line },
          { header: "In the file", cell: ({ labels }) => labels.map((given) => given ?? MISSING).join(", ") },
        ]}
        csvRow={({ line, labels }) => ({
          line,
          ...Object.fromEntries(columns.map((column, index) => [`file_${column}`, labels[index]])),
        })}
      />
    </>
  );
}
