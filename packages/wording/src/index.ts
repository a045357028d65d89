export type { Arm, Attempt, Clause, Expectation, Face, Rewrite, Treatment, Verdict } from "./arm";
export { armName, armOf, BUILT_IN_ARMS } from "./arms/arms";
export { type ArmSpec, type CustomArm, customArmSchema, nameSchema, textSchema } from "./arms/custom";
export { armFault } from "./arms/fit";
export { trustedBy } from "./arms/trusted";
export type { Desk } from "./desk";
export { listReasons } from "./gate/judge";
export type { Original } from "./gate/rules";
export { treat } from "./rewrite";
