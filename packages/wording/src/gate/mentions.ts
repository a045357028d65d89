import type { Term } from "@ceteris/engine";

/** One naming of a player, a statement or a game's term. */
export interface Mention {
  kind: "seat" | "statement" | "term";
  name: string;
  /** Where its word starts and ends in the text. */
  start: number;
  end: number;
}

export const SEATS = /\bP\d+\b/gi;
export const STATEMENTS = /\bs\d+\b/gi;

/** In the order of the text. */
export function mentionsIn(text: string, terms: readonly Term[]): Mention[] {
  const found = (kind: Mention["kind"], pattern: RegExp, nameOf: (word: string) => string): Mention[] =>
    Array.from(
      text.matchAll(new RegExp(`(?:${pattern.source})\\w*`, `${pattern.flags.replace("g", "")}g`)),
      (match) => ({
        kind,
        name: nameOf(match[0]),
        start: match.index,
        end: match.index + match[0].length,
      }),
    );
  return [
    ...found("seat", SEATS, (word) => word.toUpperCase()),
    ...found("statement", STATEMENTS, (word) => word.toLowerCase()),
    ...terms.flatMap(({ name, spelling }) => (spelling.test(text) ? found("term", spelling, () => name) : [])),
  ]
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter((mention, index, all) => all.slice(0, index).every(({ end }) => end <= mention.start));
}

/** Runs of mentions joined by "and" or "or", as in "P1, P3 and P4", whose order says nothing. Most hold one. */
export function listsOf(text: string, mentions: readonly Mention[]): Mention[][] {
  const lists: Mention[][] = [];
  let isOpen = false;
  for (const mention of mentions.toReversed()) {
    const next = lists[0]?.[0];
    const gap = next?.kind === mention.kind ? text.slice(mention.end, next.start) : "";
    // A bare comma joins only before an "and": in "P2, P3 lied" it ends an address.
    isOpen = /^(['’]s)?,? (and|n?or|&) (an? |the )?$/i.test(gap) || (isOpen && gap === ", ");
    if (isOpen) lists[0]?.unshift(mention);
    else lists.unshift([mention]);
  }
  return lists;
}
