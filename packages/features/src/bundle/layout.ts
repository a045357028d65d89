import type { BundledTable } from "@ceteris/runner";
import { isSheet } from "./sheets";

export const DICTIONARY = "dictionary.md";

export function tablePath({ name }: BundledTable, format: "jsonl" | "parquet" | "csv"): string {
  return `${format}/${name}.${format}`;
}

export function pathsOf(table: BundledTable): string[] {
  const formats = isSheet(table) ? (["jsonl", "parquet", "csv"] as const) : (["jsonl", "parquet"] as const);
  return formats.map((format) => tablePath(table, format));
}

/** Whether `ceteris import` reads this file. */
export function isNeeded(path: string): boolean {
  return path.startsWith("jsonl/");
}
