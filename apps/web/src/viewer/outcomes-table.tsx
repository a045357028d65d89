import type { OutcomeInfo } from "@ceteris/engine";
import type { ReactNode } from "react";
import { difference, level } from "../format";
import type { CsvRow } from "../saving/csv";
import { type Column, TablePanel } from "../ui";

type OutcomePair = OutcomeInfo & { control: number | null; treated: number | null };

const gap = ({ control, treated }: OutcomePair): number | null =>
  control === null || treated === null ? null : treated - control;

interface Props {
  arm: string;
  hint: string;
  rows: readonly OutcomePair[];
}

export function OutcomesTable({ arm, hint, rows }: Props): ReactNode {
  const columns: Column<OutcomePair>[] = [
    { header: "Outcome", cell: (row) => row.label },
    { header: "Control", kind: "number", cell: (row) => level(row.control, row.scale) },
    { header: arm, kind: "number", cell: (row) => level(row.treated, row.scale) },
    { header: "Difference", kind: "number", cell: (row) => <strong>{difference(gap(row), row.scale)}</strong> },
    {
      header: "Meaning",
      kind: "prose",
      cell: (row) => (
        <span className="hint">
          {row.meaning} {row.caution}
        </span>
      ),
    },
  ];
  function csvRow(row: OutcomePair): CsvRow {
    const { name, scale, control, treated } = row;
    return { outcome: name, scale, arm, control, treated, difference: gap(row) };
  }
  return <TablePanel title="Outcomes" hint={hint} columns={columns} rows={rows} csvRow={csvRow} />;
}
