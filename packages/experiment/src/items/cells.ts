import { type CsvRecord, InputError, type Layout, LINE_END, quoteError, splitRecords } from "@ceteris/input";
import type { Options } from "csv-parse/sync";

/** For a file of one column. No text holds this character. */
export const NO_DELIMITER = "\0";

type Split = (rules: Options) => CsvRecord[];

/** The records that aren't blank, with each cell's text as its writer meant it. Quotes that could be read in two ways are refused. */
export function exactRecords(text: string, fileName: string, layout: Layout): CsvRecord[] {
  const names = (text.split(LINE_END, layout.titleLines + 1).at(-1) as string).split(layout.delimiter);
  // Spaces round a cell are its own, unless the header shows that they are a habit of typing.
  const trim = names.length > 1 && names.slice(1).every((name) => name.startsWith(" "));
  const split: Split = (rules) =>
    splitRecords(text, fileName, layout, { trim, ...rules }).filter(({ cells }) => cells.some((cell) => cell.trim()));
  if (layout.delimiter === "," || layout.delimiter === ";") return csvRecords(text, fileName, split);

  // Tab-separated files and plain lists are written both with CSV's quoting and with none.
  const plain = split({ quote: false });
  if (!plain.some(({ cells }) => cells.some(opensQuote))) return plain;
  let quoted: CsvRecord[];
  try {
    quoted = split({});
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    checkUnquoted(plain, fileName);
    return plain;
  }
  checkQuoted(quoted, plain, fileName);
  return quoted;
}

function opensQuote(cell: string): boolean {
  return cell.startsWith('"');
}

function inQuotes(cell: string): string {
  return `"${cell.replaceAll('"', '""')}"`;
}

/** Quotes within a bare cell are text. A cell that starts with one must follow CSV's rule. */
function csvRecords(text: string, fileName: string, split: Split): CsvRecord[] {
  const records = split({ relax_quotes: true });
  // The parser lets a broken quoted cell through with its opening quote, so look for each such cell in the file.
  let from = 0;
  for (const { line, cells } of records) {
    for (const cell of cells.filter(opensQuote)) {
      from = text.indexOf(inQuotes(cell), from) + 1;
      if (from === 0) throw quoteError(fileName, line, "out of place");
    }
  }
  return records;
}

function unclear(fileName: string, line: number): InputError {
  return new InputError(
    `${fileName}, line ${line}: the quotes round a cell could be part of its text, or only mark where it ends. ` +
      "Save the file as CSV from a spreadsheet, or as JSONL.",
  );
}

/** Some quotes here break CSV's rule, and so are text. Then no cell may look as if it followed that rule. */
function checkUnquoted(plain: readonly CsvRecord[], fileName: string): void {
  for (const { line, cells } of plain) {
    for (const cell of cells.filter(opensQuote)) {
      const inner = cell.slice(1).replaceAll('""', "");
      if (!inner.includes('"')) throw quoteError(fileName, line, "never closed");
      if (inner.indexOf('"') === inner.length - 1) throw unclear(fileName, line);
    }
  }
}

/** Every quote here follows CSV's rule, but a file with no quoting can do so by chance. */
function checkQuoted(quoted: readonly CsvRecord[], plain: readonly CsvRecord[], fileName: string): void {
  const [header, ...rows] = plain as [CsvRecord, ...CsvRecord[]];
  // A program that quotes the header quotes all text.
  if (header.cells.some(opensQuote)) return;
  const starts = new Set(quoted.map(({ line }) => line));
  const swallowed = rows.findIndex(({ line }) => !starts.has(line));
  const allFit = header.cells.length > 1 && rows.every(({ cells }) => cells.length === header.cells.length);
  if (allFit && swallowed > 0) throw unclear(fileName, (rows[swallowed - 1] as CsvRecord).line);

  for (const column of header.cells.keys()) {
    const cells = rows
      .filter(({ line }) => starts.has(line))
      .map(({ line, cells }) => ({ line, cell: cells[column] ?? "" }));
    const bare = cells.map(({ cell }) => (opensQuote(cell) ? "" : cell)).join("");
    if (bare === "") continue;
    // Programs quote a cell for the sake of a character in it, and then do so every time.
    const reasons = ['"', ...[",", ";"].filter((mark) => !bare.includes(mark))];
    const needless = cells.find(
      ({ cell }) => /^"\S(?:.*\S)?"$/.test(cell) && !reasons.some((mark) => cell.slice(1, -1).includes(mark)),
    );
    if (needless) throw unclear(fileName, needless.line);
  }
}
