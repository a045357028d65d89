import { formatInterval, formatP } from "@ceteris/experiment";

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

/** Columns whose headings are the keys of the rows. */
export function table(rows: readonly Record<string, string>[], textColumns: number): string {
  return columns([Object.keys(rows[0] ?? {}), ...rows.map(Object.values)], textColumns);
}

/** Joins the paragraphs that apply. */
export function paragraphs(...texts: (string | false | undefined)[]): string {
  return texts.filter(Boolean).join("\n\n");
}

export function figure(value: number | null | undefined): string {
  return value === null || value === undefined ? "-" : value.toFixed(3).replace(/^-(0\.0+)$/, "$1");
}

export function interval(bounds: readonly [number, number] | null): string {
  return bounds ? formatInterval(bounds, figure) : "-";
}

export function pValue(p: number | null): string {
  return p === null ? "-" : formatP(p);
}
