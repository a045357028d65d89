import { InputError, quote } from "@ceteris/input";
import { agreementOf, agreementSchema, intervalSchema, shareInterval } from "@ceteris/stats";
import { z } from "zod";
import { columnNamed, MOST_LABELS, ownColumns, type RaterLabels, readLabelTable } from "./label-table";

export const raterPairSchema = agreementSchema.extend({ a: z.string(), b: z.string() });
export type RaterPair = z.output<typeof raterPairSchema>;

const shareSchema = z.object({
  hits: z.number(),
  n: z.number(),
  ci: intervalSchema.nullable().describe("The exact 95% interval of hits / n."),
});
export type Share = z.output<typeof shareSchema>;

export const matchesSchema = z.object({
  bothMatched: shareSchema.describe("Every rater gave the true label, among the items that all of them labelled."),
  /** The consensus is the true label, among those of the same items that have a consensus. */
  consensus: shareSchema,
});
export type Matches = z.output<typeof matchesSchema>;

/** Agreement between each two raters, over the items that both labelled. */
export function pairsOf(raters: readonly RaterLabels[], games?: readonly unknown[]): RaterPair[] {
  return raters.flatMap((a, index) =>
    raters.slice(index + 1).map((b) => {
      const rows = [...a.labels.keys()].filter((row) => a.labels[row] && b.labels[row]);
      const pairs = rows.map((row) => [a.labels[row], b.labels[row]] as [string, string]);
      return { a: a.name, b: b.name, ...agreementOf(pairs, games && rows.map((row) => games[row])) };
    }),
  );
}

/** Each item's consensus: the label that all gave, or else the adjudicator's, or else that of over half the raters. */
export function settle(raters: readonly RaterLabels[], adjudicator?: RaterLabels): (string | null)[] {
  return (raters[0]?.labels ?? []).map((_, row) => {
    const given = raters.flatMap(({ labels }) => labels[row] ?? []);
    const majority = given.find((label) => given.filter((each) => each === label).length > raters.length / 2);
    return (new Set(given).size > 1 ? adjudicator?.labels[row] : null) ?? majority ?? null;
  });
}

export function matchesOf(
  truth: readonly (string | null)[],
  raters: readonly RaterLabels[],
  adjudicator?: RaterLabels,
  games?: readonly unknown[],
): Matches {
  function shareOf(rows: readonly number[], isHit: (row: number) => boolean): Share {
    const hits = rows.map(isHit);
    const ci = shareInterval(hits, games && rows.map((row) => games[row]));
    return { hits: hits.filter(Boolean).length, n: hits.length, ci };
  }
  const settled = settle(raters, adjudicator);
  const rows = [...truth.keys()].filter((row) => truth[row] && raters.every(({ labels }) => labels[row]));
  return {
    bothMatched: shareOf(rows, (row) => raters.every(({ labels }) => labels[row] === truth[row])),
    consensus: shareOf(
      rows.filter((row) => settled[row]),
      (row) => settled[row] === truth[row],
    ),
  };
}

export interface LabelColumns {
  /** By default, every column that holds labels and has no other use. */
  raters?: readonly string[];
  truth?: string;
  adjudicator?: string;
  /** In a table with a row for each rater and item, the column of labels. */
  label?: string;
}

/** Compares the raters in a table of labels. Spellings that differ only by habit or software count as one. */
export function compareRaters(
  text: string,
  fileName: string,
  chosen: LabelColumns = {},
): { pairs: RaterPair[]; skippedColumns?: string[] } & Partial<Matches> {
  if (chosen.adjudicator !== undefined && chosen.truth === undefined)
    throw new InputError("--adjudicator settles the consensus that is compared with --truth, so give that too.");
  const uses = [chosen.truth, chosen.adjudicator].flatMap((name) => name ?? []);
  const { columns, games, ...found } = readLabelTable(text, fileName, uses, chosen.label);
  const offered = columns.map(({ name }) => name);
  const read = (wanted: string, use: string): RaterLabels => {
    const column = columns[offered.indexOf(columnNamed(offered, wanted, fileName, use))] as RaterLabels;
    if (new Set(column.labels).size <= MOST_LABELS) return column;
    throw new InputError(
      `${fileName}, column ${quote(column.name)}: it has over ${MOST_LABELS} different values, so they are no labels.`,
    );
  };
  // Our own file has a column for each person and question, and says which are which.
  const own = chosen.raters ? null : ownColumns(offered, /^intended_(.+)/.exec(chosen.truth ?? "")?.[1]);
  const intended = own && read(own.truth, "column").labels.some(Boolean) ? own.truth : undefined;
  const [truth, adjudicator] = [chosen.truth ?? intended, chosen.adjudicator ?? own?.adjudicator].map((name) =>
    name === undefined ? undefined : read(name, "column"),
  );
  const taken = [truth, adjudicator].flatMap((column) => column?.name ?? []);
  const raters = (chosen.raters ?? own?.raters ?? found.raters).map((name) => read(name, "rater"));
  const twice = [...taken, ...raters.map(({ name }) => name)].find((name, index, all) => all.indexOf(name) < index);
  if (twice) throw new InputError(`${fileName}: the column ${quote(twice)} is named twice. Give it one use.`);
  const skipped = chosen.raters || own ? [] : found.skipped;
  if (raters.length < 2) {
    const left = `${skipped.map(quote).join(", ")} can't be one, with remarks or over ${MOST_LABELS} different values.`;
    throw new InputError(
      `${fileName}: agreement needs two raters, each a column beside "item".${skipped.length > 0 ? ` ${left}` : ""}`,
    );
  }
  const known = new Set(truth?.labels);
  if (truth && !raters.some(({ labels }) => labels.some((label) => label && known.has(label))))
    throw new InputError(
      `${fileName}, column ${quote(truth.name)}: no rater uses any of its labels. Spell them alike.`,
    );
  return {
    pairs: pairsOf(raters, games),
    ...(truth && matchesOf(truth.labels, raters, adjudicator, games)),
    ...(skipped.length > 0 && { skippedColumns: skipped }),
  };
}
