import { wrap } from "../format";

type Interval = readonly [low: number, high: number];
export type Mark = "filled" | "hollow" | "diamond";

export interface IntervalRow {
  name: string;
  /** A heading, shown once above the rows that share it. */
  group?: string;
  estimate: number | null;
  ci: Interval | null;
  mark?: Mark;
  /** Another figure to compare with, such as a published one. */
  reference?: { estimate: number; ci?: Interval };
  /** The estimate and its interval as text, and then any further numbers. */
  cells: readonly string[];
  /** The further numbers as a phrase, for a plot too narrow for columns. */
  detail?: string;
  /** What a screen reader or a resting pointer gets. */
  description?: string;
  href?: string;
}

export interface PlacedRow {
  row: IntervalRow;
  top: number;
  height: number;
  /** The height of its interval. */
  middle: number;
  texts: PlacedText[];
}

export interface PlacedText {
  text: string;
  x: number;
  y: number;
  kind: "heading" | "header" | "name" | "number" | "detail";
}

export interface Layout {
  /** Whether names and numbers stand in columns beside the intervals, and not above them. */
  wide: boolean;
  /** The ends of the axis. */
  left: number;
  right: number;
  headings: PlacedText[];
  rows: PlacedRow[];
  bottom: number;
}

export const LINE = 16;
/** SVG text has no width until it is drawn, so this is a generous one for a character. */
export const CHARACTER = 7.2;
const GAP = 20;
const SHORTEST_AXIS = 240;

/** Where each text and interval of a plot goes. A text that does not fit takes more lines, and is never cut. */
export function layoutOf(rows: readonly IntervalRow[], width: number, headers: readonly string[] = []): Layout {
  const widthOf = (texts: readonly string[]): number => Math.max(0, ...texts.map(({ length }) => length)) * CHARACTER;
  const columns = (rows[0]?.cells ?? []).map(
    (_, at) => GAP + widthOf([headers[at] ?? "", ...rows.map(({ cells }) => cells[at] ?? "")]),
  );
  const edgeOf = (at: number): number => columns.slice(at + 1).reduce((edge, column) => edge - column, width);
  const names = Math.min(widthOf(rows.map(({ name }) => name)), width / 4);
  const wide = edgeOf(-1) - names - 2 * GAP >= SHORTEST_AXIS;

  let y = 0;
  const lines = (text: string | undefined, kind: PlacedText["kind"], room = width): PlacedText[] =>
    (text ? wrap(text, Math.round(room / CHARACTER)) : []).map((line) => {
      y += LINE;
      return { text: line, x: 0, y: y - LINE / 2, kind };
    });
  const headings: PlacedText[] = wide
    ? headers.map((text, at) => ({ text, x: edgeOf(at), y: LINE / 2, kind: "header" }))
    : [];
  if (headings.length > 0) y += LINE;

  function beside({ name, cells, reference }: IntervalRow): Pick<PlacedRow, "texts" | "middle"> {
    const top = y;
    const texts = lines(name, "name", names);
    const middle = (top + y) / 2;
    if (reference?.ci) y += 8;
    return {
      middle,
      texts: [...texts, ...cells.map((text, at): PlacedText => ({ text, x: edgeOf(at), y: middle, kind: "number" }))],
    };
  }
  function above({ name, cells, detail, reference }: IntervalRow): Pick<PlacedRow, "texts" | "middle"> {
    const texts = lines(name, "name");
    const figures = cells.slice(0, 2).join(" ");
    if (widthOf([`${texts.at(-1)?.text}  ${figures}`]) > width) y += LINE;
    texts.push({ text: figures, x: width, y: y - LINE / 2, kind: "number" }, ...lines(detail, "detail"));
    const middle = y + LINE / 2;
    y += LINE + (reference?.ci ? 8 : 0);
    return { middle, texts };
  }
  const placed = rows.map((row, index): PlacedRow => {
    if (row.group && row.group !== rows[index - 1]?.group) {
      if (index > 0) y += 8;
      headings.push(...lines(row.group, "heading"));
    }
    const top = y;
    const padding = row.href ? 7 : 3;
    y += padding;
    const parts = wide ? beside(row) : above(row);
    y += padding;
    return { row, top, height: y - top, ...parts };
  });
  return {
    wide,
    left: (wide ? names : 0) + GAP,
    right: (wide ? edgeOf(-1) : width) - GAP,
    headings,
    rows: placed,
    bottom: y,
  };
}
