import { InputError } from "./errors";
import { unguardFormula } from "./formulas";
import { type CsvRecord, columnKey, type Records } from "./records";

/** No name, or the one that pandas or readr gives to a column with none. */
const UNNAMED = /^(?:|unnamed: \d+|\.\.\.\d+)$/i;

/** The named columns as the file spells them, and each one's place in a row by its `columnKey`. Every row must fit them. */
export function columnsOf(
  { header, records, delimiter }: Records,
  fileName: string,
  required: readonly string[],
): { columns: string[]; positions: Map<string, number> } {
  const names = namesOf(header, records, delimiter, required);
  checkWidths(names, records, fileName);
  const positions = columnPositions(names, header.line, records, fileName);
  return { columns: names.filter((name) => !UNNAMED.test(name)), positions };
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
