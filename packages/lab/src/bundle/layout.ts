import { BUNDLED_TABLES, type BundledKind, type BundledTable } from "@ceteris/store";
import { tablePath } from "./manifest";
import { isSheet } from "./sheets";

export const DICTIONARY = "dictionary.md";
export const STUDY_SUMMARIES = ["study.yaml", "result.json", "outcomes.csv", "effects.csv"] as const;

export function pathsOf(table: BundledTable): string[] {
  const formats = isSheet(table) ? (["jsonl", "parquet", "csv"] as const) : (["jsonl", "parquet"] as const);
  return formats.map((format) => tablePath(table.name, format));
}

/** Every file of a bundle but its manifest. */
export function bundlePaths(kind: BundledKind, tables: readonly BundledTable[] = BUNDLED_TABLES): string[] {
  return [DICTIONARY, ...(kind === "study" ? STUDY_SUMMARIES : []), ...tables.flatMap(pathsOf)];
}
