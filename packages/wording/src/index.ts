export {
  type Arm,
  type Edges,
  type Expectation,
  expectationSchema,
  type Face,
  meetsGate,
  type Rewrite,
  rewriteSchema,
  type Treatment,
  type Verdict,
} from "./arm";
export { armName, armOf, BUILT_IN_ARMS } from "./arms/arms";
export { type ArmCode, loadArmCode } from "./arms/coded";
export {
  type ArmSpec,
  type ArmStep,
  type CustomArm,
  type CustomArmInput,
  customArmSchema,
  isOwnRewrite,
  isRewritten,
  nameSchema,
  ownTrait,
  phraseSchema,
  plainText,
  pluginHashSchema,
  stepsOf,
  textSchema,
} from "./arms/custom";
export { armFault, languageFault, stepPath } from "./arms/fit";
export { trustedBy } from "./arms/trusted";
export { readFace } from "./face";
export type { KnownReasons } from "./gate/gate";
export { listReasons } from "./gate/judge";
export type { Original } from "./gate/original";
export { GATE_VERSION } from "./prompts";
export { repliesSchema } from "./refiner/prompts";
export { rewriteOf } from "./rewrite";
export type { RewriteContext } from "./rewrite-context";
export { traitsOf } from "./traits";
export { treat } from "./treat";
export { isEnglish, seemsForeign } from "./variety";
