import type { Page } from "@ceteris/lab";
import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { count } from "../format/numbers";

export interface Column<Row> {
  header: string;
  cell(row: Row): ReactNode;
  /** A `number` aligns right, and `prose` wraps. */
  kind?: "number" | "prose";
}

interface Props<Row> {
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  rowKey(row: Row): string | number;
}

export function Table<Row>({ label, columns, rows, rowKey }: Props<Row>): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll a wide table.
    <section className="table-scroll" aria-label={label} tabIndex={0}>
      <table>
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
          {rows.map((row) => (
            <tr key={rowKey(row)}>
              {columns.map(({ header, kind, cell }) => (
                <td key={header} className={kind}>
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
      <button
        type="button"
        className="button small"
        disabled={page <= 1}
        onClick={() => onPage(Math.min(page - 1, last))}
      >
        <ChevronLeft /> Previous
      </button>
      <button type="button" className="button small" disabled={page >= last} onClick={() => onPage(page + 1)}>
        Next <ChevronRight />
      </button>
    </nav>
  );
}
