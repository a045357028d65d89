import type { Page } from "@ceteris/runner";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { allPages } from "../api/client";
import { useUrlState } from "../navigation/url-state";
import type { CsvRow } from "../saving/csv";
import { SaveCsv } from "../saving/save-button";
import { Panel } from "./panel";
import { Loaded } from "./states";
import { type Column, Pager, Table } from "./table";

interface ListProps<Row> {
  /** What the rows are. It names the table and its CSV file, and is the title by default. */
  label: string;
  title?: string;
  hint?: string;
  read(paging: { page?: number; pageSize?: number }): Promise<Page<Row>>;
  pageSize?: number;
  /** Whatever `read` depends on, besides the page's path. The list is read again when this changes. */
  version?: unknown;
  /** Milliseconds until it is read again. */
  refresh?(rows: readonly Row[]): number | false;
  columns: readonly Column<Row>[];
  csvRow?(row: Row): CsvRow;
  empty?: ReactNode;
}

/** A list that the server gives a page at a time. Its CSV file has every page. */
export function PagedList<Row>(props: ListProps<Row>): ReactNode {
  const { label, title = label, hint, read, pageSize, version, refresh, columns, csvRow, empty } = props;
  const url = useUrlState();
  const paging = { page: url.whole("page"), pageSize };
  const query = useQuery({
    queryKey: [`GET ${label}`, usePathname(), paging, version],
    queryFn: () => read(paging),
    refetchInterval: ({ state }) => (state.data && refresh ? refresh(state.data.items) : false),
    placeholderData: keepPreviousData,
  });
  const save = csvRow && Boolean(query.data?.total) && (
    <SaveCsv subject={label.toLowerCase()} rows={async () => (await allPages(read)).map(csvRow)} />
  );
  return (
    <Panel flush title={title} hint={hint} actions={save}>
      <Loaded query={query}>
        {(page) => (
          <>
            {page.total === 0 && empty ? empty : <Table label={label} columns={columns} rows={page.items} />}
            <Pager of={page} onPage={(page) => url.set({ page })} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}
