import { groupBy } from "@ceteris/experiment";
import {
  columnKey,
  findHeader,
  InputError,
  parseTable,
  quote,
  suggest,
  type Table,
  type TableRow,
  unlessRefused,
} from "@ceteris/input";

/** One rater's label for each item; null where they gave none. */
export interface RaterLabels {
  name: string;
  labels: readonly (string | null)[];
}

/** A table of labels with a column for each rater, whichever way its file was laid out. */
export interface LabelTable {
  columns: RaterLabels[];
  /** Each item's game, where the file has them. Items of one game are not independent. */
  games: unknown[] | undefined;
  /** The columns that are raters unless the user names others. */
  raters: string[];
  /** The file's columns that hold no rater's labels. */
  skipped: string[];
}

export const TABLE_BYTES = 16 * 1024 * 1024;
/** A column with more kinds of value holds texts or ids, and not labels. */
export const MOST_LABELS = 40;

const ITEM_NAMES = ["item", "item_id", "id"];
const GAME = "game";
const NAMES_RATER = /^(?:rater|annotator|coder|judge|labell?er|worker)(?:_?(?:id|name))?$/;
const NAMES_REMARKS = /(?:^|[_.-])(?:remark|note|comment)s?(?:$|[_.\d-])/;
/** Over fewer items, a rater may happen to use no label that another does. */
const FEW_ITEMS = 10;

function itemColumnOf(text: string, fileName: string): string {
  return ITEM_NAMES.find((name) => unlessRefused(() => findHeader(text, fileName, [name]))) ?? "item";
}

/** The one of `columns` that a user means by `wanted`. `noun` is what an error calls it. */
export function columnNamed(columns: readonly string[], wanted: string, fileName: string, noun = "column"): string {
  const found = columns.find((name) => columnKey(name) === columnKey(wanted));
  if (!found) throw new InputError(`${fileName} has no ${noun} ${quote(wanted)}. ${suggest(wanted, columns)}`);
  return found;
}

/** What each column of one question is for, in a file of `ceteris annotate labels`. */
interface OwnColumns {
  raters: string[];
  adjudicator: string;
  consensus: string;
  truth: string;
}

/** Null for any other file. The adjudicator may have any name, but comes last. The first question is the default. */
export function ownColumns(columns: readonly string[], question?: string): OwnColumns | null {
  const asked = question ?? columns.find((name) => name.startsWith("consensus_"))?.replace("consensus_", "");
  const [consensus, truth] = [`consensus_${asked}`, `intended_${asked}`];
  const raters = columns.filter((name) => name.startsWith(`${asked}_`));
  const adjudicator = raters.pop();
  const isOurs = adjudicator && raters.length > 1 && columns.includes(consensus) && columns.includes(truth);
  return isOurs ? { raters, adjudicator, consensus, truth } : null;
}

function mayHoldLabels({ name, labels }: RaterLabels): boolean {
  return !NAMES_REMARKS.test(columnKey(name)) && new Set(labels).size <= MOST_LABELS;
}

/** To leave out a rater who always disagrees would flatter the others, so a doubtful column is kept. */
function ratersAmong(columns: readonly RaterLabels[]): RaterLabels[] {
  const candidates = columns.filter(mayHoldLabels);
  const sharing = candidates.filter((column) => {
    const { labels } = column;
    if (labels.length < FEW_ITEMS && labels.every((label) => label && label.split(" ").length <= 2)) return true;
    const others = new Set(candidates.flatMap((other) => (other === column ? [] : other.labels)));
    return labels.some((label) => label && others.has(label));
  });
  return sharing.length >= 2 ? sharing : candidates;
}

/** A column that says the same in all of an item's rows describes the item. */
function ofItems(name: string, items: readonly TableRow[][]): RaterLabels | null {
  const values = items.map((rows) => [...new Set(rows.flatMap((row) => row.label(name) ?? []))]);
  return values.every(({ length }) => length <= 1) ? { name, labels: values.map(([value]) => value ?? null) } : null;
}

function labelColumnOf(offered: readonly RaterLabels[], fileName: string, wanted: string | undefined): string {
  const names = offered.map(({ name }) => name);
  if (wanted !== undefined) return columnNamed(names, wanted, fileName);
  const likely = offered.filter(mayHoldLabels).map(({ name }) => name);
  const only = likely.length === 1 ? likely[0] : likely.find((name) => columnKey(name) === "label");
  if (only) return only;
  const which = names.length > 0 ? `Name the one of ${names.map(quote).join(", ")} with --label.` : "Add one.";
  throw new InputError(`${fileName} has a row for each rater and item, so one column must hold the labels. ${which}`);
}

/** Each rater's rows become a column. */
function byRater({ rows }: Table, items: readonly TableRow[][], rater: string, label: string): RaterLabels[] {
  const places = new Map(items.flatMap((group, place) => group.map((row) => [row, place] as const)));
  const raters = new Map<string, { name: string; given: Map<number, TableRow> }>();
  for (const row of rows) {
    const [key, place] = [row.label(rater), places.get(row) as number];
    if (key === null) throw row.error(rater, "the row names no rater.");
    const known = raters.get(key) ?? { name: row.text(rater) as string, given: new Map<number, TableRow>() };
    raters.set(key, known);
    const earlier = known.given.get(place);
    if (earlier)
      throw row.error(rater, `${quote(known.name)} has labelled this item already, on line ${earlier.line}.`);
    known.given.set(place, row);
  }
  return [...raters.values()].map(({ name, given }) => ({
    name,
    labels: items.map((_, place) => given.get(place)?.label(label) ?? null),
  }));
}

/**
 * Reads a table with a row for each item and a column for each rater, or with a row for each rater and item. `taken`
 * are the columns that have another use, and `label` is where the second kind has its labels.
 */
export function readLabelTable(text: string, fileName: string, taken: readonly string[], label?: string): LabelTable {
  const item = itemColumnOf(text.replace(/^\uFEFF/, ""), fileName);
  const table = parseTable(text, fileName, [item]);
  if (table.rows.length === 0) throw new InputError(`${fileName} has a header but no rows.`);
  const unnamed = table.rows.find((row) => row.text(item) === null);
  if (unnamed) throw unnamed.error(item, "the row names no item.");
  const items = [...groupBy(table.rows, (row) => row.text(item)).values()];
  const hasGames = table.columns.some((name) => columnKey(name) === GAME);
  const games = hasGames ? items.map(([row]) => row?.text(GAME) ?? row) : undefined;
  const offered = table.columns
    .filter((name) => ![item, GAME].includes(columnKey(name)))
    .map((name) => ({ name, labels: table.rows.map((row) => row.label(name)) }));
  const isFree = ({ name }: RaterLabels): boolean => !taken.some((each) => columnKey(each) === columnKey(name));
  const namesOf = (columns: readonly RaterLabels[]): string[] => columns.filter(isFree).map(({ name }) => name);

  const [first, again] = items.find(({ length }) => length > 1) ?? [];
  if (!first || !again) {
    if (label !== undefined)
      throw new InputError(
        `--label is for a table with a row for each rater and item. ${fileName} has one row an item.`,
      );
    const raters = namesOf(ratersAmong(offered.filter(isFree)));
    return { columns: offered, games, raters, skipped: namesOf(offered).filter((name) => !raters.includes(name)) };
  }
  const rater = offered.find(({ name }) => NAMES_RATER.test(columnKey(name)))?.name;
  if (rater === undefined) {
    const advice = 'Give each item one row and each rater a column, or name each row\'s rater in a column "rater".';
    throw again.error(item, `${quote(first.text(item) as string)} is already on line ${first.line}. ${advice}`);
  }
  const others = offered.filter(({ name }) => name !== rater);
  const labels = labelColumnOf(others.filter(isFree), fileName, label);
  const raters = byRater(table, items, rater, labels);
  const described = others.filter((column) => !isFree(column)).flatMap(({ name }) => ofItems(name, items) ?? []);
  const skipped = namesOf(others).filter((name) => name !== labels);
  return { columns: [...raters, ...described], games, raters: namesOf(raters), skipped };
}
