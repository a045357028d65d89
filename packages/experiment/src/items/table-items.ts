import {
  columnKey,
  columnsOf,
  findHeader,
  InputError,
  type Layout,
  LINE_END,
  MOST_TITLE_LINES,
  unlessRefused,
} from "@ceteris/input";
import { exactRecords, NO_DELIMITER } from "./cells";
import { faultAt, type ItemsFile } from "./item";

/** A column's name seldom starts with a space or a digit, or ends as a sentence does. */
const PART_OF_A_SENTENCE = /^[ \d]|[.!?]"?$/;

/** A table's rows as items. Every cell is text, just as it was written. */
export function tableItems(text: string, fileName: string, wanted: readonly string[]): ItemsFile {
  const layout = layoutOf(text, fileName, wanted);
  const [header, ...records] = exactRecords(text, fileName, layout);
  if (!header) throw new InputError(`${fileName} is empty.`);
  const { columns, positions } = columnsOf({ header, records, delimiter: layout.delimiter }, fileName, wanted);
  const placed = columns.map((name) => [name, positions.get(columnKey(name)) as number] as const);
  return {
    items: records.map(({ cells }) => Object.fromEntries(placed.map(([name, at]) => [name, cells[at] ?? ""]))),
    places: records.map(({ line }) => `${fileName}, line ${line}`),
  };
}

/** A header with no separator in it heads one column, whose sentences may hold any punctuation. */
function layoutOf(text: string, fileName: string, wanted: readonly string[]): Layout {
  const lines = text.split(LINE_END, MOST_TITLE_LINES + 1);
  // Excel lets a first line name the separator.
  const top = lines.findIndex((line) => !/^(?:[\s,;]*|sep=.)$/.test(line));
  const topLine = lines[top] ?? "";
  if (topLine.startsWith("```")) faultAt(`${fileName}, line ${top + 1}`)("remove the ``` lines round the table");
  const startingAt = ({ delimiter, titleLines }: Layout): Layout => ({
    delimiter: lines[titleLines]?.includes(delimiter) ? delimiter : NO_DELIMITER,
    titleLines,
  });
  if (wanted.length > 0 || top < 0 || /[,;\t]\s*[^\s,;]/.test(topLine)) {
    return startingAt(findHeader(text, fileName, wanted));
  }

  // With no field to look for, a top line of one cell is either a title or the name of the only column.
  const oneColumn = startingAt({ delimiter: topLine.match(/[,;\t]/)?.[0] ?? ",", titleLines: top });
  const below = unlessRefused(() => findHeader(text, fileName, []));
  if (!below || below.titleLines <= top) return oneColumn;
  const names = (lines[below.titleLines] as string).split(below.delimiter);
  if (names.length > 1 && !names.some((name) => PART_OF_A_SENTENCE.test(name))) return below;
  const rows = unlessRefused(() => exactRecords(text, fileName, below)) ?? [];
  const isTable = names.length > 1 && rows.length > 1 && rows.every(({ cells }) => cells.length === names.length);
  const isWord = (cell: string): boolean => /^\S+$/.test(cell.trim());
  if (!isTable || (isWord(topLine) && !names.every(isWord))) return oneColumn;
  return faultAt(`${fileName}, line ${top + 1}`)(
    "this could be a title, or the name of the only column. Remove it if it is a title. If not, put each row in quotes",
  );
}
