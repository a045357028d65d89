export type { Effect } from "./analysis/analyze";
export { LIMITS, playFields, type StudyInput, type StudySpec, textSchema } from "./spec";
