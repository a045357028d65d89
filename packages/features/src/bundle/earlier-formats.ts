// A bundle of an earlier format is read as the migrations would have changed its rows.

import type { BundledTable, Row } from "@ceteris/runner";
import { tablePath } from "./layout";
import type { Manifest } from "./manifest";
import { ITEMS } from "./tables/run-tables";
import { bundledTables, featureTables } from "./tables/tables";

/** Items came with format 3. A feature's table is in no bundle that was written before the feature declared it. */
export function tablesIn({ formatVersion, files }: Manifest): BundledTable[] {
  return bundledTables().filter((table) =>
    featureTables().includes(table) ? tablePath(table, "jsonl") in files : table !== ITEMS || formatVersion >= 3,
  );
}

/** The columns that came after format 2, with their values in a row that lacks them. */
const ADDED: Record<string, Row> = {
  runs: { possible_usd: 0, deleted_usd: 0 },
  replays: { condition: "" },
  calls: {
    asked_temperature: null,
    answer_format: null,
    reasoning_effort: null,
    max_tokens: null,
    parameters: null,
    dropped: null,
  },
};

/**
 * The columns are put at the start of the text, so that the rest of a line stays as it was stored. Where a row has one
 * already, its own value stands: of two equal keys, both JavaScript and Postgres take the later.
 */
export function upToDate(lines: string[], { name }: BundledTable, { formatVersion }: Manifest): string[] {
  // Some bundles of format 3 are older than `runs.deleted_usd`, or than `replays.condition`.
  const columns = (formatVersion < 3 || name !== "calls") && ADDED[name];
  if (!columns) return lines;
  const opening = `${JSON.stringify(columns).slice(0, -1)},`;
  return lines.map((line) => line.replace(/^\s*\{(?=\s*")/, opening));
}
