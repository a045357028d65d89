import type { Term } from "@ceteris/engine";
import { listsOf, type Mention, mentionsIn } from "./mentions";

/** A place in a text where names stand, with the words on each side of it, nearest first. */
interface Slot {
  kind: Mention["kind"];
  names: string[];
  before: string[];
  after: string[];
}

const WINDOW = 5;
/** How much better than any slot of its own name another name's slot must fit. The next word on one side gives 1. */
const MARGIN = 1;

/** A word's first letters stand for it, so that "votes" meets "voted". */
function stemsOf(text: string): string[] {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+|[.!?:;—]|,/gu) ?? []).map((token) =>
    /[.!?:;—]/.test(token) ? "." : token.slice(0, 4),
  );
}

function slotsOf(text: string, mentions: readonly Mention[]): Slot[] {
  const stems = ["."];
  let cursor = 0;
  const placed = listsOf(text, mentions).map((list) => {
    const { kind, start } = list[0] as Mention;
    stems.push(...stemsOf(text.slice(cursor, start)), kind);
    cursor = (list.at(-1) as Mention).end;
    return { kind, names: list.map(({ name }) => name), at: stems.length - 1 };
  });
  stems.push(...stemsOf(text.slice(cursor)));
  return placed.map(({ at, ...slot }) => ({
    ...slot,
    before: stems.slice(Math.max(0, at - WINDOW), at).reverse(),
    after: stems.slice(at + 1, at + 1 + WINDOW),
  }));
}

/** Shared words count for more the nearer they stand, and punctuation for half. */
function overlap(a: readonly string[], b: readonly string[]): number {
  return a.reduce((sum, stem, index) => {
    const other = b.indexOf(stem);
    if (other < 0 || a.indexOf(stem) < index) return sum;
    return sum + (/[.,]/.test(stem) ? 0.5 : 1) / Math.sqrt(1 + Math.max(index, other));
  }, 0);
}

function fit(a: Slot, b: Slot): number {
  return a.kind === b.kind ? overlap(a.before, b.before) + overlap(a.after, b.after) : 0;
}

/** A passive or a reversed comparison moves names and keeps the meaning. */
function isTurned(a: Slot, b: Slot): boolean {
  const turns = ({ before, after }: Slot): string =>
    String([before[0] === "by", after.slice(0, 3).includes("by"), [...before, ...after].includes("less")]);
  return turns(a) !== turns(b);
}

/**
 * Finds a name that stands where the original has another, going by the words around it. Comparing the sets of names
 * can't see two players trade places, or one of several mentions change.
 */
export function swapFaults(original: string, rewrite: string, terms: readonly Term[]): string[] {
  const [was, is] = [mentionsIn(original, terms), mentionsIn(rewrite, terms)];
  if (String(was.map(({ name }) => name)) === String(is.map(({ name }) => name))) return [];
  const [before, after] = [slotsOf(original, was), slotsOf(rewrite, is)];
  const best = (slot: Slot, among: readonly Slot[], name: string): number =>
    Math.max(0, ...among.filter(({ names }) => names.includes(name)).map((other) => fit(slot, other)));
  const faults = after.flatMap((slot) =>
    before.flatMap((place) => {
      const come = slot.names.find((name) => !place.names.includes(name));
      const gone = place.names.find((name) => !slot.names.includes(name));
      if (!come || !gone || isTurned(slot, place)) return [];
      const rival = Math.max(best(slot, before, come), best(place, after, gone));
      return fit(slot, place) >= rival + MARGIN ? `It puts ${come} where the original has ${gone}.` : [];
    }),
  );
  return [...new Set(faults)];
}
