export type { FrequencyScale } from "./frequency-scale";
export { manipulationCheck } from "./manipulation-check";
export { type Measurer, openMeasurer, type PartStatus } from "./measurer";
export { setUpPart } from "./set-up";
