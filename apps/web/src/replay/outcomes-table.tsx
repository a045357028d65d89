import type { OutcomeInfo } from "@ceteris/engine";
import type { ReactNode } from "react";
import { difference, level } from "../format/numbers";
import { SaveCsv } from "../saving/save-button";
import { Panel } from "../ui/panel";
import { type Column, Table } from "../ui/table";

export type OutcomePair = OutcomeInfo & { control: number | null; treated: number | null };

const gap = ({ control, treated }: OutcomePair): number | null =>
  control === null || treated === null ? null : treated - control;

export function OutcomesTable({
  arm,
  hint,
  rows,
}: {
  arm: string;
  hint: string;
  rows: readonly OutcomePair[];
}): ReactNode {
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
  const save = (
    <SaveCsv
      subject="outcomes"
      rows={() =>
        rows.map((row) => ({
          outcome: row.name,
          scale: row.scale,
          arm,
          control: row.control,
          treated: row.treated,
          difference: gap(row),
        }))
      }
    />
  );
  return (
    <Panel flush title="Outcomes" hint={hint} actions={save}>
      <Table label="Outcomes" columns={columns} rows={rows} rowKey={({ name }) => name} />
    </Panel>
  );
}
