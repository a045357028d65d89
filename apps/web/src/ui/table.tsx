import type { Page } from "@ceteris/runner";
import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { count } from "../format";
import { Button } from "./button";

export interface Column<Row> {
  header: string;
  cell(row: Row): ReactNode;
  /** A `number` aligns right, `prose` wraps, and a `name` breaks anywhere before it pushes other columns away. */
  kind?: "number" | "prose" | "name";
}

interface Props<Row> {
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  /** It is read down its columns too, so it keeps them even on a phone. */
  matrix?: boolean;
}

/** On a phone a wider row becomes a block of labelled cells. */
const MOST_ON_PHONE = 4;

/** A column of prose takes the room of three. */
function widthOf(columns: readonly { kind?: string }[]): number {
  return columns.reduce((sum, { kind }) => sum + (kind === "prose" ? 3 : 1), 0);
}

export function Table<Row>({ label, columns, rows, matrix }: Props<Row>): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll a wide table.
    <section className="table-scroll" aria-label={label} tabIndex={0}>
      <table data-blocks={!matrix && widthOf(columns) > MOST_ON_PHONE}>
        <thead>
          <tr>
            {columns.map(({ header, kind }) => (
              <th key={header} scope="col" className={kind}>
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {columns.map(({ header, kind, cell }) => (
                <td key={header} className={kind} data-header={header}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function Pager({ of, onPage }: { of: Page<unknown>; onPage(page: number): void }): ReactNode {
  const { page, pageSize, total, items } = of;
  const last = Math.max(1, Math.ceil(total / pageSize));
  if (last === 1 && page === 1) return null;
  const first = (page - 1) * pageSize + 1;
  return (
    <nav className="pager" aria-label="Pages">
      <span className="muted">
        {items.length > 0 ? `${count(first)}–${count(first + items.length - 1)}` : "None"} of {count(total)}
      </span>
      <Button look="small" disabled={page <= 1} onClick={() => onPage(Math.min(page - 1, last))}>
        <ChevronLeft /> Previous
      </Button>
      <Button look="small" disabled={page >= last} onClick={() => onPage(page + 1)}>
        Next <ChevronRight />
      </Button>
    </nav>
  );
}
