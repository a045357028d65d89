export type { Estimated } from "./by-game";
export { describePair, describeShare } from "./commands/agree";
export { feature } from "./feature";
export { type RaterLabels, TABLE_BYTES } from "./label-table";
export type { Scoring } from "./labelled";
export type { Levels } from "./levels";
export type { Listening } from "./listening";
export type { ValidationMeasures } from "./measures";
export type { NaturalPlay, StrategyTable } from "./natural";
export { priceSchema, pricesWith } from "./price";
export { validationIds } from "./queries";
export {
  compareRaters,
  type Matches,
  matchesOf,
  matchesSchema,
  pairsOf,
  type RaterPair,
  raterPairSchema,
  type Share,
  settle,
} from "./raters";
export type { Availability } from "./results";
export type { Validations } from "./routes";
export { countLabels, type Strategies } from "./strategies";
export type { PassagePair } from "./versions";
export { passagePairs, type ValidationDetail, type ValidationSummary } from "./views";
