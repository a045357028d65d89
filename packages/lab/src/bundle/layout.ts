import { BUNDLED_TABLES, type BundledTable } from "@ceteris/store";
import { tablePath } from "./manifest";
import { isSheet } from "./sheets";

export const SUMMARIES = ["dictionary.md", "study.yaml", "result.json", "outcomes.csv", "effects.csv"] as const;

export function pathsOf(table: BundledTable): string[] {
  const formats = isSheet(table) ? (["jsonl", "parquet", "csv"] as const) : (["jsonl", "parquet"] as const);
  return formats.map((format) => tablePath(table.name, format));
}

/** Every file of a bundle but its manifest. */
export const BUNDLE_PATHS: readonly string[] = [...SUMMARIES, ...BUNDLED_TABLES.flatMap(pathsOf)];
