import { groupBy } from "@ceteris/experiment";
import { seededRandom } from "@ceteris/stats";

/** One thing to label, with what raters must not learn about it. */
export interface Item {
  game: number;
  speaker: string;
  /** What is labelled. In a pair, the text that the question should pick out. */
  text: string;
  /** The original of a rewrite, or the other text of a pair. Null for an utterance by itself. */
  other: string | null;
  /** The strategy that was asked for, or the arm that wrote `text`. */
  condition: string | null;
}

export interface NumberedItem extends Item {
  number: number;
}

/**
 * Draws up to `count` items, from each condition in turn. No text is used twice: a rater who met one original under
 * two rewrites would label by contrast. Words that a rewrite left as they were would give their condition away.
 */
export function drawItems(candidates: readonly Item[], count: number, seed: number): NumberedItem[] {
  const random = seededRandom("annotation", seed);
  const usable = candidates
    .filter(({ text, other }) => text.trim() !== "" && text.trim() !== other?.trim())
    .map((item) => ({ item, rank: random.float() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
  const piles = [...groupBy(usable, ({ condition }) => condition).values()];
  const used = new Set<string | null>();
  const drawn: Item[] = [];
  for (let turn = 0; drawn.length < count && piles.some((pile) => pile.length > 0); turn++) {
    const pile = piles[turn % piles.length] as Item[];
    let item = pile.pop();
    while (item && (used.has(item.text) || used.has(item.other))) item = pile.pop();
    if (!item) continue;
    drawn.push(item);
    used.add(item.text).add(item.other ?? item.text);
  }
  return drawn.map((item, index) => ({ number: index + 1, ...item }));
}
