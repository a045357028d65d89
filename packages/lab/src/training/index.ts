export { follow } from "../runs/follow";
export { type Delivered, deliver, reserveFolder } from "./deliver";
export { setUpTrainer, trainerPython } from "./environment";
export type { Training } from "./folders";
export { launchTraining } from "./launch";
export type { RecipeCatalog } from "./routes";
export { findAdapters, serveModel } from "./serve-model";
export { summaryOf, type TrainingDetail, type TrainingSummary } from "./views";
