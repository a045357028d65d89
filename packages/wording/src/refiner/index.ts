export { ORACLE } from "./arm";
export { parrots } from "./parroting";
export { measurerContext, refinerPrompt } from "./prompts";
export { refinerOfTurn } from "./refine";
export { rewardOf, type Target, writeReplies } from "./reward";
export { type Scene, scenesOf } from "./scene";
export { type Refiner, type RefinerInput, refinerSchema, samplingFields } from "./settings";
export { type Refined, refinerGate } from "./treat";
