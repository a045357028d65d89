import { columnsOf } from "./columns";
import { InputError } from "./errors";
import { unguardFormula } from "./formulas";
import { decimalMarkOf, parseNumber } from "./numbers";
import { columnKey, readRecords } from "./records";

export interface Table {
  /** The named columns, as the file spells them. */
  columns: string[];
  rows: TableRow[];
}

/** Columns are found in any letter case, and with spaces for underscores. A missing value, or a column that the table lacks, gives null. */
export interface TableRow {
  line: number;
  text(column: string): string | null;
  /** A category, in lower case. Throughout a table, spellings that differ only by habit or software give the first. */
  label(column: string): string | null;
  /** Throws an InputError unless the cell is missing or unmistakably a number. TRUE and FALSE are 1 and 0. */
  number(column: string): number | null;
  /** Whether `number` would give a value, give null or throw. */
  kind(column: string): "number" | "missing" | "text";
  /** An error that names this cell's file, line and column. */
  error(column: string, cause: string): InputError;
}

// "none" and "null" could be someone's label, so they are missing only where a number is expected.
const MISSING_TEXT = /^(?:|NA|#?N\/A)$/;
const MISSING_NUMBER = /^\s*(?:|na|#?n\/a|<na>|nan|null|none)\s*$/i;
const MISSING_LABEL = /^(?:|na|#?n\/a|<na>|nan)$/;

/** Reads CSV as spreadsheets, R, pandas and people write it, and refuses what could be read in two ways. */
export function parseTable(text: string, fileName: string, requiredColumns: readonly string[]): Table {
  const table = readRecords(text.replace(/^\uFEFF/, ""), fileName, requiredColumns);
  const { records, delimiter } = table;
  const { columns, positions } = columnsOf(table, fileName, requiredColumns);
  const mark = decimalMarkOf(
    records.map((record) => record.cells),
    delimiter,
  );
  const spellings = new Map<string, string>();

  const rows = records.map(({ line, cells }): TableRow => {
    const cell = (column: string): string => unguardFormula(cells[positions.get(columnKey(column)) ?? -1] ?? "");
    const error = (column: string, cause: string): InputError =>
      new InputError(`${fileName}, line ${line}, column "${column}": ${cause}`);
    return {
      line,
      error,
      text(column: string): string | null {
        const value = cell(column);
        return MISSING_TEXT.test(value) ? null : value.normalize("NFC");
      },
      label(column: string): string | null {
        const value = plainLabel(cell(column));
        if (MISSING_LABEL.test(value)) return null;
        const key = value.replace(/(?<=\p{L})[\s_\p{Pd}]+(?=\p{L})/gu, " ");
        if (!spellings.has(key)) spellings.set(key, value);
        return spellings.get(key) as string;
      },
      kind(column: string): "number" | "missing" | "text" {
        if (MISSING_NUMBER.test(cell(column))) return "missing";
        return typeof parseNumber(cell(column), mark) === "number" ? "number" : "text";
      },
      number(column: string): number | null {
        const written = cell(column);
        if (MISSING_NUMBER.test(written)) return null;
        const value = parseNumber(written, mark);
        if (typeof value === "number") return value;
        throw error(column, value.problem);
      },
    };
  });
  return { columns, rows };
}

/** Pandas writes 1.0 for 1 in a column that has a gap, and people end a word with a full stop. */
function plainLabel(cell: string): string {
  const text = cell
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .trim();
  return text.replace(/^(-?\d+)[.,]0{1,2}$/, "$1").replace(/\.$/, "");
}
