import { columnKey, InputError, parseTable, quote, suggest, type TableRow } from "@ceteris/input";
import { agreementOf, agreementSchema, seededRandom } from "@ceteris/stats";
import { remarkSchema, STRATEGIES } from "@ceteris/wording/judges";
import { z } from "zod";
import { columnNamed, ownColumns } from "./label-table";
import { legible } from "./legible";
import type { ScoringSettings, ValidationSpec } from "./settings";
import { judgedSchema } from "./strategies";

/** A row of a labelled file, with a label or null for each label column. */
const labelledSchema = remarkSchema.extend({ line: z.number(), labels: z.array(z.string().nullable()) });
export type Labelled = z.output<typeof labelledSchema>;

const judgedRowSchema = labelledSchema.extend(judgedSchema.shape);
export type JudgedRow = z.output<typeof judgedRowSchema>;

export const labelScoringSchema = z.object({
  /** The file's label is down and the judge's across. */
  comparisons: z.array(agreementSchema.extend({ against: z.string() })),
  unanimous: z.number(),
  rows: z.array(judgedRowSchema),
});
export type Scoring = z.output<typeof labelScoringSchema>;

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

type FileColumns = NonNullable<ValidationSpec["file"]>;
type Reading = Pick<ScoringSettings, "textColumn" | "labelColumns" | "items" | "seed">;

function columnsOf(columns: readonly string[], name: string, settings: Reading): FileColumns {
  const find = (key: string): string | undefined => columns.find((column) => columnKey(column) === key);
  const named = (wanted: string): string => columnNamed(columns, wanted, name);
  const textColumn = settings.textColumn ? named(settings.textColumn) : TEXT_COLUMNS.map(find).find(Boolean);
  const own = ownColumns(columns, "strategy");
  const usual = own ? [own.consensus, ...own.raters] : columns.filter((column) => LABEL_COLUMN.test(column));
  const labelColumns = settings.labelColumns?.map(named) ?? usual;
  const offered = `Its columns are: ${columns.join(", ")}.`;
  if (!textColumn) throw new InputError(`${name}: name the column that holds the text. ${offered}`);
  if (labelColumns.length === 0) throw new InputError(`${name}: name the columns that hold labels. ${offered}`);
  return { name, textColumn, labelColumns: [...new Set(labelColumns)] };
}

/** The whole file is checked, however few of its rows are drawn. */
export function readLabelled(
  text: string,
  fileName: string,
  settings: Reading,
): { file: FileColumns; rows: Labelled[]; notes: string[] } {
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

/** An empty cell is no dissent, or a column that is filled in only for some rows would leave nothing agreed. */
function agreedIn({ labels }: JudgedRow): string | null | undefined {
  const given = labels.filter(Boolean);
  return given.length > 1 && new Set(given).size === 1 ? given[0] : null;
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
    ...(columns.length > 1 ? compare("all columns, where they agree", agreedIn) : []),
    ...columns.flatMap((column, index) => compare(column, ({ labels }) => labels[index])),
  ].filter(({ n }) => n > 0);
  return { comparisons, unanimous: rows.filter(({ judged }) => judged.unanimous).length, rows };
}
