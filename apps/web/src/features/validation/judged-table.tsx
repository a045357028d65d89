import type { Judgement } from "@ceteris/wording/judges";
import type { ReactNode } from "react";
import { label, MISSING } from "../../format";
import type { CsvRow } from "../../saving/csv";
import { type Column, TablePanel } from "../../ui";

interface Props<Row> {
  title: string;
  rows: readonly Row[];
  /** What is known of a row besides its text and the judge's labels. */
  columns: readonly Column<Row>[];
  csvRow(row: Row): CsvRow;
}

export function JudgedTable<Row extends { text: string; judged: Judgement }>(props: Props<Row>): ReactNode {
  const columns: Column<Row>[] = [
    ...props.columns,
    { header: "Judged", cell: ({ judged }) => <strong>{label(judged.label)}</strong> },
    {
      header: "Passes",
      cell: ({ judged }) => (
        <span className="muted">
          {judged.unanimous ? "unanimous" : judged.passes.map((pass) => pass?.label ?? MISSING).join(", ")}
        </span>
      ),
    },
    { header: "Text", kind: "prose", cell: ({ text }) => text },
  ];
  function csvRow(row: Row): CsvRow {
    const passes = row.judged.passes.flatMap((pass, index) => [
      [`pass_${index + 1}`, pass?.label],
      [`pass_${index + 1}_act`, pass?.act],
    ]);
    return { ...props.csvRow(row), text: row.text, judged: row.judged.label, ...Object.fromEntries(passes) };
  }
  return (
    <TablePanel
      paged
      subject={props.title}
      {...props}
      hint="The labels are a model's."
      columns={columns}
      csvRow={csvRow}
    />
  );
}
