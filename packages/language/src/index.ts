export { HEDGES, I_THINK } from "./certainty";
export { mattr, mtld } from "./diversity";
export { onlyPads, tokensChanged } from "./edit-distance";
export { type FrequencyTable, listedShare, meanWordFrequency } from "./frequency";
export { literal } from "./literal";
export { type Counts, countsOf, measureText, obstacleIn, ratesOf, readsAsEnglish, wordsIn } from "./measure";
export { roughSentenceCount, sentenceCount, sentences } from "./sentences";
export {
  isForEnglish,
  type LexicalName,
  lexicalNameSchema,
  MEASURES,
  type MeasureName,
  type Measures,
  measureInfoSchema,
  measureNameSchema,
  measurePartSchema,
  measuresSchema,
  type Part,
} from "./table";
export { words } from "./words";
