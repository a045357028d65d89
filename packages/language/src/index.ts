export { HEDGES, I_THINK } from "./certainty";
export { tokensChanged } from "./edit-distance";
export { meanWordFrequency } from "./frequency";
export { type Measures, measureText } from "./measure";
export { sentenceCount } from "./sentences";
export { words } from "./words";
