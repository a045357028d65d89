export {
  type CollectedGame,
  type CollectedTurn,
  collectGame,
  type Example,
  examplesOf,
  type GameToCollect,
  gamesToCollect,
} from "./collect";
export { type Candidate, type Drawn, type HeldOutTurn, outcomeOf } from "./outcome";
export { refinerPairs } from "./pairs";
export type { RefinerRecipe } from "./recipe";
export { type Part, splitsOf } from "./split";
