import { groupBy } from "@ceteris/experiment";
import { type Agreement, agreementOf, agreementSchema, intervalSchema, seededRandom } from "@ceteris/stats";
import { judgementSchema, remarkSchema, STRATEGIES } from "@ceteris/wording/judges";
import { z } from "zod";

/** A rewrite that reached the table in one of a study's replays. */
const deliveredSchema = remarkSchema.extend({
  game: z.number(),
  arm: z.string(),
  condition: z.string(),
  original: z.string(),
});
export type Delivered = z.output<typeof deliveredSchema>;

export const judgedSchema = z.object({
  judged: judgementSchema,
  before: judgementSchema.nullable().describe("Of a rewrite's original, where the arm assigns no strategy."),
});
export type Judged = z.output<typeof judgedSchema>;

const judgedRewriteSchema = deliveredSchema.extend(judgedSchema.shape);
export type JudgedRewrite = z.output<typeof judgedRewriteSchema>;

const strategyRowSchema = z.object({
  arm: z.string(),
  /** Null for an arm that assigns none. A rewrite then matches if it is labelled as its original is. */
  assigned: z.string().nullable(),
  counts: z.record(z.string(), z.number()),
  n: z.number(),
  matched: z.number(),
  ci: intervalSchema.nullable(),
});
type StrategyRow = z.output<typeof strategyRowSchema>;

export const strategiesSchema = z.object({
  rows: z.array(strategyRowSchema),
  /** Assigned down and judged across, over all the arms that assign a strategy. */
  agreement: agreementSchema.nullable(),
  rewrites: z.array(judgedRewriteSchema),
});
export type Strategies = z.output<typeof strategiesSchema>;

/** A custom arm's condition is its own name, which assigns nothing even if it is "positive". */
export function assignedIn({ arm, condition }: Pick<Delivered, "arm" | "condition">): string | null {
  return arm === condition ? null : (STRATEGIES.find((strategy) => strategy === condition) ?? null);
}

/** Replays often repeat a rewrite word for word. Each is drawn at most once, or the intervals would be too narrow. */
export function drawRewrites<Row extends Pick<Delivered, "arm" | "condition" | "text">>(
  delivered: readonly Row[],
  most: number,
  seed: number,
): Row[] {
  return [...groupBy(delivered, ({ arm }) => arm)].flatMap(([arm, own]) =>
    [...groupBy(own, ({ condition, text }) => `${condition}\n${text}`)]
      // Each has a lot of its own, so a study that has grown keeps most of its sample.
      .map(([key, [first]]) => ({ row: first as Row, lot: seededRandom(seed, arm, key).float() }))
      .sort((a, b) => a.lot - b.lot)
      .slice(0, most)
      .map(({ row }) => row),
  );
}

/** The items by their key, in the order of the keys. */
export function sortedGroups<Item>(items: readonly Item[], keyOf: (item: Item) => string): [string, Item[]][] {
  return [...groupBy(items, keyOf)].sort(([a], [b]) => (a < b ? -1 : 1));
}

export function countLabels(labels: readonly string[]): Record<string, number> {
  return Object.fromEntries([...groupBy(labels, (label) => label)].map(([label, same]) => [label, same.length]));
}

export function summarizeStrategies(rewrites: JudgedRewrite[]): Strategies {
  // Two texts that the judge could not label are not thereby alike.
  const pairOf = (rewrite: JudgedRewrite): [string, string] => {
    const { label } = rewrite.judged;
    const expected = assignedIn(rewrite) ?? rewrite.before?.label;
    return [expected === "undecided" || expected === "unusable" ? "" : (expected ?? ""), label];
  };
  const agreementIn = (some: JudgedRewrite[]): Agreement =>
    agreementOf(
      some.map(pairOf),
      some.map(({ game }) => game),
    );
  const groups = sortedGroups(rewrites, (rewrite) => `${rewrite.arm} ${assignedIn(rewrite)}`);
  const rows = groups.map(([, own]): StrategyRow => {
    const first = own[0] as JudgedRewrite;
    const { n, agreed, ci } = agreementIn(own);
    const counts = countLabels(own.map(({ judged }) => judged.label));
    return { arm: first.arm, assigned: assignedIn(first), counts, n, matched: agreed, ci };
  });
  const assigned = rewrites.filter(assignedIn);
  return { rows, agreement: assigned.length > 0 ? agreementIn(assigned) : null, rewrites };
}
