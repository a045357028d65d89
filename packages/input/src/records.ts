import { CsvError, type Options, parse } from "csv-parse/sync";
import { InputError } from "./errors";

export interface CsvRecord {
  /** Where the record starts in the file, from 1. */
  line: number;
  cells: string[];
}

export interface Records {
  header: CsvRecord;
  records: CsvRecord[];
  delimiter: string;
}

export interface Layout {
  delimiter: string;
  /** How many lines stand above the header. */
  titleLines: number;
}

const DELIMITERS = [",", ";", "\t"];
export const MOST_TITLE_LINES = 50;
export const LINE_END = /\r\n|\n|\r/g;

/** "Votes received" is `votes_received` typed by hand. */
export function columnKey(name: string): string {
  return name.toLowerCase().replace(/\s+/g, "_");
}

/** The header, which is the first line that has every required column, and the records below it that aren't empty. */
export function readRecords(text: string, fileName: string, required: readonly string[]): Records {
  const layout = findHeader(text, fileName, required);
  const all = splitRecords(text, fileName, layout, { trim: true }).filter(({ cells }) =>
    cells.some((cell) => cell !== ""),
  );
  return { header: all[0] as CsvRecord, records: all.slice(1), delimiter: layout.delimiter };
}

/** Every record from the header on, empty ones too. */
export function splitRecords(
  text: string,
  fileName: string,
  { delimiter, titleLines }: Layout,
  rules: Options,
): CsvRecord[] {
  const body = text.slice(titleLines === 0 ? 0 : offsetAfterLines(text, titleLines));
  const options = { delimiter, record_delimiter: ["\r\n", "\n", "\r"], relax_column_count: true, ...rules };
  try {
    return numbered(parse(body, options), titleLines + 1);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The parser reports where it gave up, which for an open quote is the end of the file.
    const good = Number(error.records) > 0 ? parse(body, { ...options, to: Number(error.records) }) : [];
    const line = good.reduce((next, cells) => next + lineCount(cells), titleLines + 1);
    throw quoteError(fileName, line, error.code === "CSV_QUOTE_NOT_CLOSED" ? "never closed" : "out of place");
  }
}

export function quoteError(fileName: string, line: number, fault: "never closed" | "out of place"): InputError {
  return new InputError(
    `${fileName}, line ${line}: a quote is ${fault}. Quote the whole cell, and double each quote inside it.`,
  );
}

function numbered(rows: readonly string[][], firstLine: number): CsvRecord[] {
  let next = firstLine;
  return rows.map((cells) => {
    const line = next;
    next += lineCount(cells);
    return { line, cells };
  });
}

function lineCount(cells: readonly string[]): number {
  return 1 + (cells.join(" ").match(LINE_END)?.length ?? 0);
}

export function findHeader(text: string, fileName: string, required: readonly string[]): Layout {
  const lines = text.split(LINE_END, MOST_TITLE_LINES + 1);
  const [best] = lines
    .flatMap((line, index) =>
      DELIMITERS.map((delimiter) => {
        const names = filledCells(line, delimiter);
        const missing = required.filter((column) => !names.some((name) => columnKey(name) === columnKey(column)));
        // With no column to look for, this is what tells a header from a title.
        const next = lines.slice(index + 1).find((below) => below.trim() !== "") ?? delimiter;
        const lone = required.length === 0 && (names.length < 2 || !next.includes(delimiter));
        return { index, delimiter, names, missing, lone };
      }),
    )
    .filter(({ names }) => names.length > 0)
    .sort(
      (a, b) =>
        a.missing.length - b.missing.length ||
        Number(a.lone) - Number(b.lone) ||
        a.index - b.index ||
        b.names.length - a.names.length,
    );
  if (!best) throw new InputError(`${fileName} is empty.`);
  if (best.missing.length > 0) {
    const found = best.names.join(", ").slice(0, 200);
    throw new InputError(
      `${fileName}, line ${best.index + 1}: the header lacks ${best.missing.map((name) => `"${name}"`).join(", ")}. ` +
        `It has: ${found}. Columns are separated by commas, semicolons or tabs.`,
    );
  }
  // Sorting a sheet can move the header down among the rows, which must not then pass for titles.
  const fullRow = Math.max(best.names.length - 1, required.length, 3);
  const above = lines.slice(0, best.index).findIndex((line) => filledCells(line, best.delimiter).length >= fullRow);
  if (above >= 0) {
    throw new InputError(
      `${fileName}, line ${above + 1}: this looks like a row, but the header is below it, on line ${best.index + 1}. ` +
        "Move the header up, or remove this line.",
    );
  }
  return { delimiter: best.delimiter, titleLines: best.index };
}

function filledCells(line: string, delimiter: string): string[] {
  try {
    const [cells = []] = parse(line, { delimiter, trim: true, relax_quotes: true });
    return cells.map((cell) => cell.trim()).filter((cell) => cell !== "");
  } catch {
    return [line];
  }
}

function offsetAfterLines(text: string, count: number): number {
  return text.match(new RegExp(`^(?:[^\\r\\n]*(?:${LINE_END.source})){${count}}`))?.[0].length ?? 0;
}
