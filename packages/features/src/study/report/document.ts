import { z } from "zod";

/** One row of a forest plot, in the units shown. */
interface PlotRow {
  label: string;
  estimate: number;
  ci: readonly [number, number] | null;
  found: boolean;
}

export const tableSchema = z.object({
  type: z.literal("table"),
  caption: z.string(),
  header: z.array(z.string()),
  rows: z.array(z.array(z.string())),
  labels: z.number().describe("How many of the first columns hold words. The rest hold numbers."),
});
export type Table = z.output<typeof tableSchema>;

/** A report, apart from its format. Every string is plain text, which each format escapes. */
export type Block =
  | { type: "heading"; text: string }
  | { type: "paragraph"; text: string }
  | { type: "list"; items: string[] }
  | Table
  | { type: "plot"; caption: string; rows: PlotRow[]; margin: number | undefined };

export interface Report {
  title: string;
  /** Shown under the title and in every caption, so that no table leaves without it. */
  marks: string[];
  blocks: Block[];
}

export const paragraph = (text: string): Block => ({ type: "paragraph", text });
export const list = (items: string[]): Block => ({ type: "list", items });

/** A table whose headings are the keys of its rows. The first `labels` of them hold words. */
export function table(caption: string, labels: number, rows: readonly Record<string, string>[]): Table {
  return { type: "table", caption, header: Object.keys(rows[0] ?? {}), rows: rows.map(Object.values), labels };
}

/** A heading with nothing under it is left out. */
export function section(text: string, blocks: readonly Block[]): Block[] {
  const filled = blocks.filter(
    (block) => ("rows" in block ? block.rows : "items" in block ? block.items : block.text).length > 0,
  );
  return filled.length > 0 ? [{ type: "heading", text }, ...filled] : [];
}

export function marked(caption: string, { marks }: Report): string {
  return [caption, ...marks.map((mark) => `${mark}.`)].join(" ");
}

/** Control characters can move a terminal's cursor or stop LaTeX, and those that set a direction reorder the page. */
const CONTROLS = /(?![\t\n\r])[\p{Cc}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;

/** Spells out each such character by its code, as in `(U+001B)`. */
export function visible(text: string): string {
  return text.replace(
    CONTROLS,
    (control) => `(U+${control.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")})`,
  );
}
