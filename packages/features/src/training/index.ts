export { setUpTrainer, trainerPython } from "./environment";
export { feature } from "./feature";
export { hubHost } from "./hub-host";
export { openListenerTraining } from "./listener/arena";
export type { Curve, Finding, Outcome } from "./method";
export { checkRecipe, type Recipe, type RecipeOf } from "./recipe";
export type { Candidate, Drawn } from "./refiner/outcome";
export type { RecipeCatalog } from "./routes";
export type { TrainingDetail, TrainingSummary } from "./views";
