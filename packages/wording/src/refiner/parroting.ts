import { words } from "@ceteris/language";

function pairsIn(text: string): Set<string> {
  const tokens = words(text);
  return new Set(tokens.slice(1).map((word, index) => `${tokens[index]} ${word}`));
}

/** Whether a candidate holds at least half of some wanted reply's pairs of adjacent words, among those that the base lacks. */
export function parrots(base: string, candidate: string, wanted: readonly string[]): boolean {
  const [before, after] = [pairsIn(base), pairsIn(candidate)];
  return wanted.some((reply) => {
    const fresh = [...pairsIn(reply)].filter((pair) => !before.has(pair));
    return fresh.length > 0 && fresh.filter((pair) => after.has(pair)).length >= fresh.length / 2;
  });
}
