import { InputError } from "@ceteris/models";
import { unguardFormula } from "./formulas";
import { decimalMarkOf, parseNumber } from "./numbers";
import { type CsvRecord, columnKey, readRecords } from "./records";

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
  /** An error that names this cell's file, line and column. */
  error(column: string, cause: string): InputError;
}

// "none" and "null" could be someone's label, so they are missing only where a number is expected.
const MISSING_TEXT = /^(?:|NA|#?N\/A)$/;
const MISSING_NUMBER = /^\s*(?:|na|#?n\/a|<na>|nan|null|none)\s*$/i;
const MISSING_LABEL = /^(?:|na|#?n\/a|<na>|nan)$/;
/** No name, or the one that pandas or readr gives to a column with none. */
const UNNAMED = /^(?:|unnamed: \d+|\.\.\.\d+)$/i;

/** Reads CSV as spreadsheets, R, pandas and people write it, and refuses what could be read in two ways. */
export function parseTable(text: string, fileName: string, requiredColumns: readonly string[]): Table {
  const { header, records, delimiter } = readRecords(text.replace(/^\uFEFF/, ""), fileName, requiredColumns);
  const names = namesOf(header, records, delimiter, requiredColumns);
  checkWidths(names, records, fileName);
  const positions = columnPositions(names, header.line, records, fileName);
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
      number(column: string): number | null {
        const written = cell(column);
        if (MISSING_NUMBER.test(written)) return null;
        const value = parseNumber(written, mark);
        if (typeof value === "number") return value;
        throw error(column, value.problem);
      },
    };
  });
  return { columns: names.filter((name) => !UNNAMED.test(name)), rows };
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

/** The header's names, with an empty one for a row index that R or pandas left out or named. */
function namesOf(
  header: CsvRecord,
  records: readonly CsvRecord[],
  delimiter: string,
  required: readonly string[],
): string[] {
  const names = header.cells.map((cell) => unguardFormula(cell.trim()).normalize("NFC"));
  const start = records[0]?.cells[0] === "0" ? 0 : 1;
  if (records.length < 2 || records.some(({ cells }, row) => cells[0] !== String(start + row))) return names;
  // Between commas, a cell too many could as well be a decimal comma.
  if (delimiter !== "," && records.every(({ cells }) => cells.length === names.length + 1 && cells.at(-1) !== ""))
    return ["", ...names];
  const [first = "", ...rest] = names;
  const isIndex = /^(?:X|index)$/.test(first) && !required.some((column) => columnKey(column) === columnKey(first));
  return isIndex ? ["", ...rest] : names;
}

/** A row of another width may have slipped a column, so spare empty cells pass only when every row has them. */
function checkWidths(names: readonly string[], records: readonly CsvRecord[], fileName: string): void {
  const named = names.findLastIndex((name) => name !== "") + 1;
  const width = records[0]?.cells.length ?? 0;
  const alike = records.every(({ cells }) => cells.length === width && cells.slice(named).every((cell) => cell === ""));
  if (alike && width >= named) return;
  const ragged = records.find(({ cells }) => cells.length !== names.length);
  if (!ragged) return;
  const advice =
    ragged.cells.length < names.length
      ? `The row ends before column "${names[ragged.cells.length]}"; a missing value still needs its empty cell.`
      : "A cell that holds the separator, such as a decimal comma, needs quotes.";
  throw new InputError(
    `${fileName}, line ${ragged.line}: the header has ${names.length} cells and this row has ${ragged.cells.length}. ${advice}`,
  );
}

function columnPositions(
  names: readonly string[],
  line: number,
  records: readonly CsvRecord[],
  fileName: string,
): Map<string, number> {
  const positions = new Map<string, number>();
  for (const [position, name] of names.entries()) {
    const place = `${fileName}, line ${line}, column ${position + 1}`;
    if (UNNAMED.test(name)) {
      // Before the first named column it is a row index, which means nothing.
      const filled = positions.size > 0 && records.find(({ cells }) => cells[position]);
      if (!filled) continue;
      throw new InputError(
        `${place}: the column has no name, but has a value on line ${filled.line}. Name or remove it.`,
      );
    }
    const earlier = positions.get(columnKey(name));
    if (earlier !== undefined) {
      throw new InputError(`${place}: "${name}" is already the name of column ${earlier + 1}. Rename or remove one.`);
    }
    positions.set(columnKey(name), position);
  }
  return positions;
}
