export type { TraceDetail } from "./detail";
export { type MessageEffect, messageEffects } from "./effects";
export { feature } from "./feature";
export type { Moment } from "./moments";
