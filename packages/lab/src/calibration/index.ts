export type { CalibrationState } from "./latest";
export { planFromStudy } from "./pilot";
export { type CalibrationProgress, calibrateInThreads } from "./threads";
