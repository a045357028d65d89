import { distance } from "fastest-levenshtein";
import { tokens } from "./words";

/** As many tokens as "Well, you know," has. */
const FILLER_TOKENS = 3;

/** Whether a rewrite is its original, whole and in order, with no more added than a filler would add. */
export function onlyPads(original: string, rewrite: string): boolean {
  const [before, after] = [tokens(original), tokens(rewrite)];
  if (after.length > before.length + FILLER_TOKENS) return false;
  let kept = 0;
  for (const token of after) if (token === before[kept]) kept++;
  return kept === before.length;
}

/** Token edit distance as a share, 0 to 1, of the longer text. Letter case and punctuation are not changes. */
export function tokensChanged(original: string, rewrite: string): number {
  const before = tokens(original);
  const after = tokens(rewrite);
  const longer = Math.max(before.length, after.length);
  if (longer === 0) return 0;
  // The library compares characters, so each distinct token becomes one.
  const letters = new Map<string, string>();
  const letterOf = (token: string): string => {
    const letter = letters.get(token) ?? String.fromCharCode(letters.size);
    letters.set(token, letter);
    return letter;
  };
  return distance(before.map(letterOf).join(""), after.map(letterOf).join("")) / longer;
}
