export { type ArmRewrite, type Manipulation, manipulationOf } from "./manipulation";
export type { Shift } from "./shifts";
