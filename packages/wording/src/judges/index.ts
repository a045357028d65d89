export type { Judge } from "../ask";
export { aimsOf } from "./aims";
export { BANDS, type Rating, rateLevel, ratingSchema } from "./cefr";
export { type Choices, listen } from "./listener";
export { CALLS_PER_COMPARISON, type Compared, type Comparison, compare, isConfirmed, isPicked } from "./manipulation";
export { type Judgement, judgementSchema, judgePoliteness, STRATEGIES } from "./politeness";
export { LISTENER_QUESTIONS, remarkSchema } from "./prompts";
