import { columnKey, formatFile, InputError, parseTable, type Table, type TableRow } from "@ceteris/input";
import { getOrInsert } from "../collections";
import { type OutcomeRow, RESERVED_COLUMNS } from "./rows";
import { unitsByGame } from "./units";

const KEYS = ["game", "unit", "arm", "replicate"] as const;
const TEXT_DETAILS = ["model", "role", "camp"] as const;
const NUMBER_DETAILS = ["day", "fallbacks"] as const;
const DETAILS = [...TEXT_DETAILS, ...NUMBER_DETAILS];

const FACTOR = "factor:";
export const SPEAKER_COLUMN = "speaker:name";

/** The column that holds a factor's levels. No study's outcome has a colon in its name. */
export function factorColumn(name: string): string {
  return FACTOR + name;
}

/** A number with a unit or separators, or a spreadsheet's failed formula. Its column is an outcome that needs mending. */
const NEAR_NUMBER =
  /^[^\p{L}\d]*\d[\d.,'’\s]*[^\p{L}\d]*$|^[+-]?inf(?:inity)?$|^#(?:DIV\/0!|VALUE!|REF!|NUM!|NAME\?)$/iu;

/** A single number makes a column an outcome, so that a mistyped cell is refused and drops no outcome. */
function holdsOnlyText(rows: readonly TableRow[], column: string): boolean {
  return (
    rows.every((row) => row.kind(column) !== "number" && !NEAR_NUMBER.test(row.text(column) ?? "")) &&
    rows.some((row) => row.kind(column) === "text")
  );
}

/** One that holds only numbers could be someone's outcome, unless the rows can't be told apart without it. */
function factorColumnsOf({ columns, rows }: Table): string[] {
  const keyOf = (row: TableRow): string => JSON.stringify([...KEYS, "model"].map((column) => row.text(column)));
  return columns.filter(
    (column) =>
      column.toLowerCase().startsWith(FACTOR) &&
      (holdsOnlyText(rows, column) || new Set(rows.map(keyOf)).size < rows.length),
  );
}

/** `onSkip` hears of the columns that hold only text, which are no outcomes. */
export function parseOutcomeTable(text: string, fileName: string, onSkip?: (columns: string[]) => void): OutcomeRow[] {
  const table = parseTable(text, fileName, KEYS);
  const factors = factorColumnsOf(table);
  const described = [...RESERVED_COLUMNS, ...(factors.length > 0 ? [SPEAKER_COLUMN] : [])];
  const others = table.columns.filter(
    (column) => !described.includes(column.toLowerCase()) && !factors.includes(column),
  );
  const texts = others.filter((column) => holdsOnlyText(table.rows, column));
  const outcomes = others.filter((column) => !texts.includes(column));
  if (outcomes.length === 0) {
    throw new InputError(`${fileName} has no outcome column. Add one of numbers beside ${table.columns.join(", ")}.`);
  }
  if (table.rows.length === 0) throw new InputError(`${fileName} has a header but no rows.`);
  onSkip?.(texts);
  // A header that says "Game" was capitalised as a whole, outcomes and all. One with spaces was typed as words.
  const capitalised = !table.columns.includes("game");
  const outcomeName = (column: string): string => (capitalised || /\s/.test(column) ? columnKey(column) : column);
  const name = nameReader();
  const lines = new Map<string, number>();

  return table.rows.map((cells) => {
    const game = name(cells, "game");
    const row: OutcomeRow = {
      game,
      unit: name(cells, "unit", game),
      arm: name(cells, "arm"),
      replicate: replicateOf(cells),
      outcomes: Object.fromEntries(outcomes.map((column) => [outcomeName(column), outcomeOf(cells, column)])),
    };
    for (const column of TEXT_DETAILS) {
      const value = cells.text(column);
      if (value !== null) row[column] = column === "model" ? name(cells, column) : value;
    }
    for (const column of NUMBER_DETAILS) {
      const value = cells.number(column);
      if (value !== null) row[column] = value;
    }
    if (factors.length > 0) {
      row.levels = Object.fromEntries(factors.map((column) => [column.slice(FACTOR.length), name(cells, column)]));
      const speakerName = cells.text(SPEAKER_COLUMN);
      if (speakerName !== null) row.speakerName = speakerName;
    }
    const key = JSON.stringify([row.game, row.unit, row.arm, row.replicate, row.model, row.levels]);
    const earlier = lines.get(key);
    if (earlier !== undefined) {
      throw cells.error(
        "replicate",
        `line ${earlier} already has game "${row.game}", unit "${row.unit}", arm "${row.arm}", replicate ${row.replicate}${row.levels ? " at these levels" : ""}. ` +
          "Remove one row, or number them apart.",
      );
    }
    lines.set(key, cells.line);
    return row;
  });
}

/** A table in which no unit has two arms would give only empty effects, with no word of why. */
export function checkPaired(rows: readonly OutcomeRow[], fileName: string): void {
  if (unitsByGame(rows).some((units) => units.some(({ cells }) => cells.size > 1))) return;
  const keys = rows.some(({ model }) => model) ? '"game", "unit" and "model"' : '"game" and "unit"';
  throw new InputError(
    `${fileName}: no unit has rows of two arms, so there is nothing to compare. Rows are paired when they have the same ${keys}.`,
  );
}

function outcomeOf(cells: TableRow, column: string): number | null {
  try {
    return cells.number(column);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      `${error.message} Every column with a number in it is read as an outcome, but for ${RESERVED_COLUMNS.join(", ")}.`,
    );
  }
}

function replicateOf(cells: TableRow): number {
  const replicate = cells.number("replicate");
  if (replicate !== null && Number.isInteger(replicate) && replicate >= 0) return replicate;
  throw cells.error("replicate", `it must be a whole number from 0 up, but is ${replicate ?? "missing"}.`);
}

/** Reads the names that pair rows. "Control" beside "control" would quietly split an arm in two, so it is refused. */
function nameReader(): (cells: TableRow, column: string, scope?: string) => string {
  const seen = new Map<string, { name: string; line: number }>();
  return (cells: TableRow, column: string, scope = ""): string => {
    const name = cells.text(column);
    if (name === null) throw cells.error(column, `the ${column} is missing, and every row needs one.`);
    const key = `${column}\0${scope}\0${skeleton(name)}`;
    const first = getOrInsert(seen, key, () => ({ name, line: cells.line }));
    if (first.name === name) return name;
    throw cells.error(
      column,
      `"${name}" is "${first.name}" on line ${first.line}. Spell them alike if they are one ${column}, or rename one.`,
    );
  };
}

/** A name without what typing and pasting vary unnoticed: case, width, invisible marks, a closing full stop or ".0". */
function skeleton(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\p{Cc}\p{Cf}]|\.$/gu, "")
    .replace(/^(\d+)\.0+$/, "$1")
    .trim();
}

/** Numbers are written in full, so that the table gives exactly the same effects when it is read back. */
export function formatOutcomeTable(rows: readonly OutcomeRow[], outcomes: readonly string[]): string {
  const clash = outcomes.find((outcome) => RESERVED_COLUMNS.includes(outcome.toLowerCase()));
  if (clash !== undefined) throw new InputError(`An outcome can't be named "${clash}": that column describes a row.`);
  const columns = [...KEYS, ...DETAILS.filter((column) => rows.some((row) => row[column] !== undefined))];
  const factors = Object.keys(rows[0]?.levels ?? {});
  const hasNames = rows.some(({ speakerName }) => speakerName !== undefined);
  return formatFile(
    [...columns, ...factors.map(factorColumn), ...(hasNames ? [SPEAKER_COLUMN] : []), ...outcomes],
    rows.map((row) => [
      ...columns.map((column) => row[column]),
      ...factors.map((name) => row.levels?.[name]),
      ...(hasNames ? [row.speakerName] : []),
      ...outcomes.map((outcome) => row.outcomes[outcome]),
    ]),
  );
}
