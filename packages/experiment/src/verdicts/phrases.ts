// How figures are worded, in every sentence about an estimate.
import type { OutcomeInfo } from "@ceteris/engine";
import { formatDifference, magnitudeOf } from "@ceteris/engine/differences";
import type { Estimated } from "../analysis/estimates";
import { groupBy } from "../collections";
import type { Nouns } from "../design/nouns";
import { type Judgement, neverDiffered } from "./verdict";

const UNITS = { share: " percentage points", points: " points", count: "" };

/** Rounded down, so that a share just short of a bar never reads as reaching it. */
export function percentAtLeast(share: number): string {
  return `${Math.floor(100 * share + 1e-9)}%`;
}

/** An interval with no width would read as certainty, when it only means that every game gave the same. */
export function formatInterval([low, high]: readonly [number, number], format: (bound: number) => string): string {
  return low === high ? "[no spread]" : `[${format(low)}, ${format(high)}]`;
}

export function formatP(p: number): string {
  return p < 0.001 ? "< 0.001" : p.toFixed(3);
}

export function listed(items: Iterable<string>): string {
  return new Intl.ListFormat("en-GB").format(items);
}

export function signed(value: number, outcome: OutcomeInfo): string {
  return `${formatDifference(value, outcome)}${UNITS[outcome.scale]}`;
}

/** In full: rounded down, it would claim more than was tested. */
export function marginOf(margin: number, outcome: OutcomeInfo): string {
  return `${magnitudeOf(margin, outcome, 12)}${UNITS[outcome.scale]}`;
}

/** For a row that has an estimate. With no interval it says why, and is then all that can be said. */
export function figuresIn({ estimate, ci, pHolm, games }: Estimated, outcome: OutcomeInfo, { cluster }: Nouns): string {
  const [size, p] = [signed(estimate as number, outcome), pHolm as number];
  if (!ci) return `${size}, but ${games} ${cluster}${games === 1 ? " is" : "s are"} too few to say how sure that is`;
  const [low, high] = ci.map((bound) => formatDifference(bound, outcome));
  const range = ci[0] === ci[1] ? `the same in every ${cluster}` : `95% interval ${low} to ${high}`;
  return `${size} (${range}; corrected p ${p < 0.001 ? "" : "= "}${formatP(p)})`;
}

/** `noun` is what was estimated: an effect, or a difference between two. */
export function whyUnsure(
  row: Estimated,
  { doubt, detectable = null, differed }: Partial<Omit<Judgement, "verdict">>,
  outcome: OutcomeInfo,
  { cluster }: Nouns,
  noun: "effect" | "difference" = "effect",
): string {
  const one = noun === "effect" ? "an effect" : "a difference";
  // The smallest effect that could be seen goes by the spread, which few differences say little of.
  if (doubt && (neverDiffered(row) || differed !== undefined)) return `No ${noun} can be ruled out, since ${doubt}.`;
  if (differed !== undefined) return `A${one.slice(1)} as large as the margin can't be ruled out.`;
  const reach =
    detectable === null
      ? `The study has too few ${cluster}s to find ${one} of any size.`
      : `The smallest ${noun} that it could have seen is about ${magnitudeOf(detectable, outcome, 1)}${UNITS[outcome.scale]}.`;
  return doubt ? `No ${noun} can be ruled out, since ${doubt}. ${reach}` : reach;
}

/** A verdict under lists of names is about those names, and may be about just one of them. */
function aboutNames({ namesLeftOut = [], estimate: whole }: Estimated, found: boolean, outcome: OutcomeInfo): string {
  if (namesLeftOut.length === 0) return "";
  const carriers = namesLeftOut.filter(({ carries }) => found && carries);
  if (carriers.length === 0) {
    const sizes = namesLeftOut.flatMap(({ estimate }) => estimate ?? []);
    const [from, high] = [formatDifference(Math.min(...sizes), outcome), Math.max(...sizes)];
    const span = `${from === formatDifference(high, outcome) ? "" : `from ${from} to `}${signed(high, outcome)}`;
    return ` With any one of the ${namesLeftOut.length} names left out, it is ${span}.`;
  }
  // Lists of one length stay in step, so that to leave out a name is to leave out its partner.
  const together = [...groupBy(carriers, ({ estimate }) => estimate as number)].map(
    ([size, some]) => `without ${listed(some.map(({ name }) => name))} it is ${signed(size, outcome)}`,
  );
  const isReversed = carriers.some(({ ci }) => ci?.every((bound) => bound * (whole as number) < 0));
  const lead = isReversed
    ? "The names disagree, and leaving some out reverses it"
    : `It rests on ${together.length > 1 ? "a few names" : carriers.length > 1 ? "one pair of names" : "one name"}`;
  return ` ${lead}: ${together.join("; ")}.`;
}

/** What follows any verdict, to say how far it goes. */
export function caveatsOn(
  row: Estimated,
  { verdict, differed, unparaphrased }: Partial<Omit<Judgement, "verdict">> & { verdict?: Judgement["verdict"] | null },
  found: boolean,
  outcome: OutcomeInfo,
  { cluster }: Nouns,
): string {
  const narrow =
    differed !== undefined && row.ci && !neverDiffered(row)
      ? ` With only ${differed} of ${row.games} ${cluster}s differing, the interval may be too narrow.`
      : "";
  const confounded = unparaphrased
    ? " With no paraphrase to compare, this may come from being rewritten at all, and not from the style."
    : "";
  return `${narrow}${confounded}${found || verdict === "ruled_out" ? aboutNames(row, found, outcome) : ""}`;
}
