import { obstacleIn, words } from "@ceteris/language";

/** Below this, the share of English words says little, and the judge itself calls a foreign text unusable. */
const TELLING_WORDS = 5;

/** "Vote P3." is a whole bald request, so the judge takes much shorter texts than the measures do. */
function faultIn(text: string): "short" | "foreign" | null {
  const all = words(text);
  if (all.length >= TELLING_WORDS) return obstacleIn(all) ? "foreign" : null;
  if (all.some((word) => !/\p{sc=Latin}/u.test(word))) return "foreign";
  return all.length === 0 || text.trim().split(/\s+/).length < 2 ? "short" : null;
}

/** The items whose text a judge can read, and notes that count the rest. `noun` is a plural. */
export function legible<Item>(
  items: readonly Item[],
  textOf: (item: Item) => string,
  noun: string,
): { kept: Item[]; notes: string[] } {
  const faults = items.map((item) => faultIn(textOf(item)));
  const causes = { short: "too short, at under two words", foreign: "not recognised as English" };
  return {
    kept: items.filter((_, index) => faults[index] === null),
    notes: Object.entries(causes).flatMap(([fault, cause]) => {
      const count = faults.filter((found) => found === fault).length;
      return count > 0 ? `Left out as ${cause}: ${count} of ${items.length} ${noun}.` : [];
    }),
  };
}
