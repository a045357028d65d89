export type DecimalMark = "." | ",";

const NUMBER = /^[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?$/i;
/** 1.234 and 1,234 are each a little over one in some countries, and over a thousand in others. */
const MAYBE_THOUSANDS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const TRUTH = new Map([
  ["true", 1],
  ["false", 0],
]);

function plain(cell: string): string {
  return cell.trim().replace("\u2212", "-");
}

/** The mark that a table's unmistakable numbers use, or else the usual one for its delimiter. Null if they use both. */
export function decimalMarkOf(rows: readonly (readonly string[])[], delimiter: string): DecimalMark | null {
  const uses = (mark: DecimalMark): boolean =>
    rows.some((cells) =>
      cells.some((cell) => cell.includes(mark) && NUMBER.test(plain(cell)) && !MAYBE_THOUSANDS.test(plain(cell))),
    );
  const points = uses(".");
  if (points && delimiter === ",") return ".";
  if (uses(",")) return points ? null : ",";
  return points || delimiter !== ";" ? "." : ",";
}

/** A cell's value, or why it has none. */
export function parseNumber(cell: string, mark: DecimalMark | null): number | { problem: string } {
  const text = plain(cell);
  const shown = JSON.stringify(cell.length > 40 ? `${cell.slice(0, 40)}…` : cell);
  if (!NUMBER.test(text)) {
    return (
      TRUTH.get(text.toLowerCase()) ?? {
        problem: `${shown} is not a number. Write one like 0.25 or 1500, or leave the cell empty if it is missing.`,
      }
    );
  }
  if (MAYBE_THOUSANDS.test(text) && (mark === null || !text.includes(mark))) {
    const readings = `${text.replace(/[.,]/, "")} or a decimal`;
    return { problem: `${shown} could be ${readings}. Use one decimal mark throughout, and no thousands separators.` };
  }
  const value = Number(text.replace(",", "."));
  return Number.isFinite(value) ? value : { problem: `${shown} is too large.` };
}
