import { formatInterval, headOf, type Manipulation, nounsOf } from "@ceteris/experiment";
import { type Block, list, table } from "./document";

/** The measures differ in size a thousandfold, so each shows three significant digits. */
function figure(value: number | null, signDisplay: "negative" | "exceptZero"): string {
  if (value === null) return "–";
  // Six decimals first, or the error in a difference of equal means would be printed as a change.
  const rounded = Number(value.toFixed(6));
  const digits = rounded === 0 ? {} : { minimumSignificantDigits: 3, maximumSignificantDigits: 3 };
  return rounded.toLocaleString("en-US", { ...digits, signDisplay }).replace("-", "−");
}

/** How each arm's language differs from the originals, by the lexical measures. */
export function wordBlocks(arms: readonly Manipulation[], { cluster } = nounsOf()): Block[] {
  const shifts = arms
    .flatMap(({ arm, measures }) => measures.map((shift) => ({ arm, ...shift })))
    .filter(({ estimate }) => estimate !== null);
  const caption = `Delivered minus original, with ${cluster}s weighed equally and no correction. A fallback counts as no change. Word frequency is a log count, and higher is plainer. Hedges and boosters are for each 100 words. MATTR and MTLD compare texts cut to one length.`;
  const rows = shifts.map(({ arm, label, original, delivered, estimate, ci, games }) => ({
    Arm: arm,
    Measure: label,
    Original: figure(original, "negative"),
    Delivered: figure(delivered, "negative"),
    Change: figure(estimate, "exceptZero"),
    "95% interval": ci ? formatInterval(ci, (bound) => figure(bound, "exceptZero")) : "–",
    [headOf(cluster)]: String(games),
  }));
  return [table(caption, 2, rows), list(rows.length > 0 ? arms.flatMap(({ notes }) => notes) : [])];
}
