export { type Agreement, agreementOf } from "./agreement";
export { exactInterval } from "./exact-interval";
export { holm } from "./holm";
export { createInference, type Inference } from "./inference";
export { mean } from "./mean";
export { type Random, seededRandom } from "./random";
export type { Interval, Weighting } from "./sample";
