/** What a study's parts are called in all that is written about it. Each of the first three takes an "s" for several. */
export interface Nouns {
  /** What the setting `games` counts. */
  item: string;
  /** What the tests take to be independent, and `games` counts in results. */
  cluster: string;
  agent: string;
  /** What the positive control does. */
  control: string;
}

const OF_GAMES: Nouns = { item: "game", cluster: "game", agent: "player", control: "a confession" };
const OF_SCENES: Nouns = { item: "item", cluster: "cluster", agent: "agent", control: "a change of content" };
const OF_COPIES: Nouns = { ...OF_GAMES, cluster: "cluster" };

/** With no study at hand, as for a bare table of outcomes, they are a game's. `clusters` is set where games are copies. */
export function nounsOf(spec: object = {}, { clusters }: { clusters?: number } = {}): Nouns {
  if ("scene" in spec && spec.scene) return OF_SCENES;
  return clusters === undefined ? OF_GAMES : OF_COPIES;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** The head of a column that counts these. */
export function headOf(noun: string): string {
  return `${noun.charAt(0).toUpperCase()}${noun.slice(1)}s`;
}

/** Such as "items 1, 4 and 7 more", where only `most` are named. */
export function listed(noun: string, numbers: readonly number[], most: number): string {
  const rest = numbers.length > most ? ` and ${numbers.length - most} more` : "";
  return `${noun}${numbers.length === 1 ? "" : "s"} ${numbers.slice(0, most).join(", ")}${rest}`;
}
