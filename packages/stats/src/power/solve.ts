import type { Design } from "./power";

type Power = (design: Design) => number;

const MOST_GAMES = 1_000_000;
/** Up to here the test's level moves in steps, so that power need not rise smoothly. */
const FEW_GAMES = 30;
const LARGEST_SIZE = 10;
const HALVINGS = 40;

/** The fewest games that reach a power. Null if a million do not. */
export function gamesFor(powerOf: Power, design: Omit<Design, "games">, power: number): number | null {
  const reaches = (games: number): boolean => powerOf({ ...design, games }) >= power;
  for (let games = 2; games <= FEW_GAMES; games++) if (reaches(games)) return games;
  if (!reaches(MOST_GAMES)) return null;
  let [few, enough] = [FEW_GAMES, MOST_GAMES];
  while (enough - few > 1) {
    const middle = Math.floor((few + enough) / 2);
    if (reaches(middle)) enough = middle;
    else few = middle;
  }
  return enough;
}

/** The smallest size at which so many games reach a power. Null if they are too few for any. */
export function sizeFor(powerOf: Power, design: Omit<Design, "size">, power: number): number | null {
  const reaches = (size: number): boolean => powerOf({ ...design, size }) >= power;
  if (!reaches(LARGEST_SIZE)) return null;
  let [small, enough] = [0, LARGEST_SIZE];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (small + enough) / 2;
    if (reaches(middle)) enough = middle;
    else small = middle;
  }
  return enough;
}
