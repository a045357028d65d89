export { estimateValidation, type Planned, planFor } from "./launch";
export type { ValidationMeasures } from "./measures";
export { LABELS_BYTES, type Validations } from "./routes";
export { sourceNamed, type ValidationReport, validate } from "./validate";
export { passagePairs, type ValidationDetail, type ValidationSummary } from "./views";
