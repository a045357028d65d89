export { createEvaluationCoach, createListenerCoach } from "./listener/arena";
export type { Curve, Finding, Outcome, Sample } from "./method";
export {
  anyRecipe,
  checkRecipe,
  checkSameRecipe,
  METHODS,
  type MethodName,
  methodOf,
  parseRecipe,
  type Recipe,
  type RecipeOf,
} from "./recipe";
