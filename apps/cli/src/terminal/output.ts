import { formatInterval } from "@ceteris/study";
import { plain } from "./plain";

export interface OutputOptions {
  json?: boolean;
}

/** Prints a result: as JSON, or as `describe` words it. */
export function print<T>({ json }: OutputOptions, result: T, describe: (result: T) => string): void {
  process.stdout.write(`${json ? JSON.stringify(result, null, 2) : plain(describe(result))}\n`);
}

export function count(value: number): string {
  return Math.round(value).toLocaleString("en-US");
}

export function dollars(usd: number | null): string {
  if (usd === null) return "cost unknown";
  return `$${usd > 0 && usd < 0.01 ? usd.toPrecision(2) : usd.toFixed(2)}`;
}

export function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** The first `textColumns` columns are aligned left, and the rest right. */
export function columns(rows: readonly (readonly string[])[], textColumns: number): string {
  const widths = (rows[0] ?? []).map((_, index) => Math.max(...rows.map((row) => row[index]?.length ?? 0)));
  const line = (row: readonly string[]): string =>
    row.map((cell, index) => cell[index < textColumns ? "padEnd" : "padStart"](widths[index] ?? 0)).join("  ");
  return rows.map((row) => line(row).trimEnd()).join("\n");
}

export function figure(value: number | null | undefined): string {
  return value === null || value === undefined ? "-" : value.toFixed(3).replace(/^-(0\.0+)$/, "$1");
}

export function interval(bounds: readonly [number, number] | null): string {
  return bounds ? formatInterval(bounds, figure) : "-";
}
