export type { Arm, ArmSpec, Attempt, Rewrite, Treatment, Verdict } from "./arm";
export { armName, armOf, BUILT_IN_ARMS } from "./arms/arms";
export { trustedBy } from "./arms/trusted";
export type { Desk } from "./desk";
export { listReasons } from "./gate/judge";
export type { Original } from "./gate/rules";
export { treat } from "./rewrite";
