export { RefinerFields, refinerModels } from "./refiner-fields";
export { SplitPanel } from "./split-panel";
