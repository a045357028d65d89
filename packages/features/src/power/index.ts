export type { Chart } from "./calibration/charts";
export type { CalibrationInput, CalibrationRequest } from "./calibration/request";
export type { ConditionRates, OutcomeRates, Rate } from "./calibration/summary";
export { feature } from "./feature";
export type { Forecast } from "./planner/forecast";
export type { PowerPlan } from "./planner/plan";
export type { PlanInput } from "./planner/request";
export type { CalibrationState } from "./state";
