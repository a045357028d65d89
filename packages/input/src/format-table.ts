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

/** Without it Excel reads UTF-8 as a local code page. R and pandas skip it. */
export const BYTE_ORDER_MARK = "\uFEFF";

/** Text in ASCII reads the same in every code page, so it goes without the mark, which some programs take for text. */
export function needsByteOrderMark(text: string): boolean {
  return /\P{ASCII}/u.test(text);
}

/** A whole CSV file. */
export function formatFile(columns: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const text = formatTable(columns, rows);
  return needsByteOrderMark(text) ? BYTE_ORDER_MARK + text : text;
}
