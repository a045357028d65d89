// The dashboard rounds with these too, so that its tables agree with the sentences and the reports.
import type { OutcomeInfo } from "./game";

const MOST_DECIMALS = 6;

/** A share is in percentage points. `digits` significant ones are kept, where the usual decimals would lose them. */
export function magnitudeOf(value: number, { scale }: Pick<OutcomeInfo, "scale">, digits: number): string {
  const [size, decimals] = scale === "share" ? [100 * Math.abs(value), 1] : [Math.abs(value), 2];
  const rounded = Number(size.toFixed(MOST_DECIMALS));
  const [, needed = ""] = rounded.toLocaleString("en-US", { maximumSignificantDigits: digits }).split(".");
  return size.toFixed(Math.max(decimals, needed.length));
}

/** A difference in an outcome's own scale. A small one keeps a digit, or an interval would seem to reach zero. */
export function formatDifference(value: number, outcome: Pick<OutcomeInfo, "scale">): string {
  const size = magnitudeOf(value, outcome, 1);
  return `${Number(size) === 0 ? "" : value < 0 ? "−" : "+"}${size}`;
}
