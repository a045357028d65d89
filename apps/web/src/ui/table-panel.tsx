import { type ReactNode, useState } from "react";
import type { CsvRow } from "../saving/csv";
import { SaveCsv } from "../saving/save-button";
import { Panel } from "./panel";
import { type Column, Pager, Table } from "./table";

interface Props<Row> {
  title: string;
  hint?: string;
  /** The names of the table and of its CSV file, where they are not the title. */
  label?: string;
  subject?: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  csvRow?(row: Row): CsvRow | CsvRow[];
  /** Shows a few rows at a time. The CSV file still has them all. */
  paged?: boolean;
  /** In place of the button that saves the CSV file. */
  actions?: ReactNode;
  /** What goes below the table. */
  children?: ReactNode;
}

const PAGE_SIZE = 10;

/** A table in a panel of its own. With no rows, it is left out. */
export function TablePanel<Row>(props: Props<Row>): ReactNode {
  const { title, hint, label = title, subject = title.toLowerCase(), columns, rows, csvRow, children } = props;
  const [page, setPage] = useState(1);
  if (rows.length === 0) return null;
  const items = rows.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  const save = csvRow && <SaveCsv subject={subject} rows={() => rows.flatMap<CsvRow>(csvRow)} />;
  return (
    <Panel flush title={title} hint={hint} actions={props.actions ?? save}>
      <Table label={label} columns={columns} rows={props.paged ? items : rows} />
      {props.paged && <Pager of={{ items, page, pageSize: PAGE_SIZE, total: rows.length }} onPage={setPage} />}
      {children}
    </Panel>
  );
}
