export { tokensChanged } from "./edit-distance";
export { meanWordFrequency } from "./frequency";
export { sentenceCount } from "./sentences";
export { words } from "./words";
