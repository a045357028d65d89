import { stringify } from "csv-stringify/sync";
import { guardFormula } from "./formulas";

export type Cell = string | number | boolean | null | undefined;

/** CSV, with each row's cells in the order of `columns`. Null is an empty cell, and a boolean is 1 or 0. */
export function formatTable(columns: readonly string[], rows: readonly (readonly Cell[])[]): string {
  return stringify([columns, ...rows] as Cell[][], {
    cast: { string: guardFormula, boolean: (value: boolean): string => (value ? "1" : "0") },
    // Outer spaces are trimmed from a bare cell, and some spreadsheets split one at a semicolon or a tab.
    quoted_match: /^\s|\s$|[;\t\r\n]/,
  });
}
