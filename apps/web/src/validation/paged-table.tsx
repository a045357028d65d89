import { type ReactNode, useState } from "react";
import type { CsvRow } from "../saving/csv";
import { SaveCsv } from "../saving/save-button";
import { Panel } from "../ui/panel";
import { type Column, Pager, Table } from "../ui/table";

interface Props<Row> {
  title: string;
  hint?: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  csvRow(row: Row): CsvRow;
}

const PAGE_SIZE = 10;

/** The texts behind a result: a few at a time on the page, and all of them in a file. */
export function PagedTable<Row>({ title, hint, columns, rows, csvRow }: Props<Row>): ReactNode {
  const [page, setPage] = useState(1);
  const items = rows.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  if (rows.length === 0) return null;
  return (
    <Panel flush title={title} hint={hint} actions={<SaveCsv subject={title} rows={() => rows.map(csvRow)} />}>
      <Table label={title} columns={columns} rows={items} rowKey={(row) => items.indexOf(row)} />
      <Pager of={{ items, page, pageSize: PAGE_SIZE, total: rows.length }} onPage={setPage} />
    </Panel>
  );
}
