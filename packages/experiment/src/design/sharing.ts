import { hash } from "node:crypto";

/** Labels that differ only in case or in the spaces around them are one, as a person typing them meant. */
export function labelOf(text: string): string {
  return text.normalize("NFC").trim().toLowerCase();
}

export function digestOf(value: unknown): string {
  return hash("sha1", JSON.stringify(value));
}

/** Joins the things that share a key, directly or through others. For each, the number from 1 of the first in its group. */
export function firstOfEach(keysOfEach: readonly (readonly string[])[]): number[] {
  const leaders = keysOfEach.map((_, index) => index);
  function leaderOf(index: number): number {
    let at = index;
    while (leaders[at] !== at) at = leaders[at] as number;
    return at;
  }
  const firstWith = new Map<string, number>();
  for (const [index, keys] of keysOfEach.entries()) {
    for (const key of keys) {
      if (!firstWith.has(key)) firstWith.set(key, index);
      const [a, b] = [leaderOf(index), leaderOf(firstWith.get(key) as number)];
      leaders[Math.max(a, b)] = Math.min(a, b);
    }
  }
  return leaders.map((_, index) => leaderOf(index) + 1);
}
