export { BANDS, type Rating, rateLevel } from "./cefr";
export type { Judge } from "./judge";
export { type Choices, listen } from "./listener";
export { type Judgement, judgePoliteness, STRATEGIES } from "./politeness";
export { LISTENER_QUESTIONS, type Remark } from "./prompts";
