import { InputError } from "@ceteris/models";
import { type Agreement, agreementOf } from "@ceteris/stats";
import { parseTable, type TableRow } from "../files/parse-table";
import { quote, suggest } from "../issues";

const ITEM = "item";
/** A column with more kinds of value holds texts or ids, and not labels. */
const MOST_LABELS = 40;

export interface RaterPair extends Agreement {
  a: string;
  b: string;
}

function checkItems(rows: readonly TableRow[]): void {
  const lines = new Map<string, number>();
  for (const row of rows) {
    const item = row.text(ITEM);
    if (item === null) throw row.error(ITEM, "the row names no item.");
    if (lines.has(item))
      throw row.error(
        ITEM,
        `${quote(item)} is already on line ${lines.get(item)}. Give each item one row, and each rater a column.`,
      );
    lines.set(item, row.line);
  }
}

/** Agreement between each two raters, over the items that both labelled. Letter case and outer spaces don't count. */
export function compareRaters(text: string, fileName: string, chosen?: readonly string[]): RaterPair[] {
  const { columns, rows } = parseTable(text, fileName, [ITEM]);
  const offered = columns.filter((column) => column.toLowerCase() !== ITEM);
  const raters = [...new Set(chosen ?? offered)].map((name) => {
    const column = offered.find((each) => each.toLowerCase() === name.toLowerCase());
    if (!column) throw new InputError(`${fileName} has no rater ${quote(name)}. ${suggest(name, offered)}`);
    const labels = rows.map((row) => row.text(column)?.trim().toLowerCase() || null);
    if (new Set(labels).size > MOST_LABELS) {
      throw new InputError(
        `${fileName}, column ${quote(column)}: it has over ${MOST_LABELS} different values, so they are no labels. Name the raters' columns with --raters.`,
      );
    }
    return { column, labels };
  });
  if (raters.length < 2)
    throw new InputError(`${fileName}: agreement needs two raters, each a column beside "${ITEM}".`);
  checkItems(rows);
  return raters.flatMap((a, index) =>
    raters.slice(index + 1).map((b) => {
      const pairs = a.labels
        .map((label, row) => [label, b.labels[row]])
        .filter((pair): pair is [string, string] => pair.every(Boolean));
      return { a: a.column, b: b.column, ...agreementOf(pairs) };
    }),
  );
}
