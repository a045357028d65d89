import { InputError } from "@ceteris/models";
import { type Agreement, agreementOf, seededRandom } from "@ceteris/stats";
import { type Judgement, type Remark, STRATEGIES } from "@ceteris/wording/judges";
import { parseTable, type TableRow } from "../files/parse-table";
import { columnKey } from "../files/records";
import { quote, suggest } from "../issues";
import { legible } from "./legible";
import type { ScoringSettings, ValidationSpec } from "./settings";

/** A row of a labelled file, with a label or null for each label column. */
export interface Labelled extends Remark {
  line: number;
  labels: (string | null)[];
}

export type JudgedRow = Labelled & { judged: Judgement };

export interface Scoring {
  /** The file's label is down and the judge's across. */
  comparisons: (Agreement & { against: string })[];
  unanimous: number;
  rows: JudgedRow[];
}

const TEXT_COLUMNS = ["text", "utterance", "rewrite", "response"];
const LABEL_COLUMN = /^(label|strateg)/i;
const LABELS = [...STRATEGIES, "mixed", "unusable"];
const SYNONYMS = new Map([
  ["bald_on_record", "bald"],
  ["positive_politeness", "positive"],
  ["negative_politeness", "negative"],
  ["ambiguous", "mixed"],
]);

/** Several strategies in one cell are `mixed`. */
function labelIn(row: TableRow, column: string): string | null {
  const written = (row.label(column) ?? "").split(/[|;,+]/).flatMap((part) => part.trim() || []);
  const labels = written.map((part) => {
    const name = part.replace(/[\s\p{Pd}]+/gu, "_");
    const label = SYNONYMS.get(name) ?? name;
    if (LABELS.includes(label)) return label;
    throw row.error(column, `${quote(part)} is not a politeness strategy. ${suggest(name, LABELS)}`);
  });
  return new Set(labels).size > 1 ? "mixed" : (labels[0] ?? null);
}

function columnsOf(
  columns: readonly string[],
  name: string,
  settings: Pick<ScoringSettings, "textColumn" | "labelColumns">,
): NonNullable<ValidationSpec["file"]> {
  const find = (wanted: string): string | undefined =>
    columns.find((column) => columnKey(column) === columnKey(wanted));
  const named = (wanted: string): string => {
    const column = find(wanted);
    if (!column) throw new InputError(`${name} has no column ${quote(wanted)}. ${suggest(wanted, columns)}`);
    return column;
  };
  const textColumn = settings.textColumn ? named(settings.textColumn) : TEXT_COLUMNS.map(find).find(Boolean);
  const labelColumns = settings.labelColumns?.map(named) ?? columns.filter((column) => LABEL_COLUMN.test(column));
  const offered = `Its columns are: ${columns.join(", ")}.`;
  if (!textColumn) throw new InputError(`${name}: name the column that holds the text. ${offered}`);
  if (labelColumns.length === 0) throw new InputError(`${name}: name the columns that hold labels. ${offered}`);
  return { name, textColumn, labelColumns: [...new Set(labelColumns)] };
}

/** The whole file is checked, however few of its rows are drawn. */
export function readLabelled(
  text: string,
  fileName: string,
  settings: Pick<ScoringSettings, "textColumn" | "labelColumns" | "items" | "seed">,
): { file: NonNullable<ValidationSpec["file"]>; rows: Labelled[]; notes: string[] } {
  const table = parseTable(text, fileName, []);
  const file = columnsOf(table.columns, fileName, settings);
  const all = table.rows.map(
    (row): Labelled => ({
      line: row.line,
      text: row.text(file.textColumn) ?? "",
      speaker: row.text("speaker") ?? undefined,
      phase: row.text("phase") ?? undefined,
      labels: file.labelColumns.map((column) => labelIn(row, column)),
    }),
  );
  const labelled = all.filter(({ labels }) => labels.some(Boolean));
  const { kept, notes } = legible(labelled, (row) => row.text, "labelled rows");
  if (labelled.length < all.length)
    notes.unshift(`Left out as unlabelled: ${all.length - labelled.length} of ${all.length} rows.`);
  const rows = seededRandom(settings.seed, "rows").shuffle(kept).slice(0, settings.items);
  if (rows.length < kept.length) notes.push(`${rows.length} of ${kept.length} rows were drawn.`);
  return { file, rows: rows.sort((a, b) => a.line - b.line), notes };
}

/** A row on which the judge is undecided counts against it: leaving it out would flatter a poor judge. */
export function scoreJudge(columns: readonly string[], rows: JudgedRow[]): Scoring {
  const compare = (against: string, labelOf: (row: JudgedRow) => string | null | undefined): Scoring["comparisons"] => {
    const pairs = rows.flatMap((row): [string, string][] => {
      const label = labelOf(row);
      return label ? [[label, row.judged.label]] : [];
    });
    const single = pairs.filter(([label]) => STRATEGIES.some((strategy) => strategy === label));
    const fewer = single.length > 0 && single.length < pairs.length;
    return [
      { against, ...agreementOf(pairs) },
      ...(fewer ? [{ against: `${against}, rows with one strategy`, ...agreementOf(single) }] : []),
    ];
  };
  const comparisons = [
    ...(columns.length > 1
      ? compare("all columns, where they agree", ({ labels }) => (new Set(labels).size === 1 ? labels[0] : null))
      : []),
    ...columns.flatMap((column, index) => compare(column, ({ labels }) => labels[index])),
  ];
  return { comparisons, unanimous: rows.filter(({ judged }) => judged.unanimous).length, rows };
}
