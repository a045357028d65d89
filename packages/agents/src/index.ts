export { type Agent, createAgent } from "./agent";
export { type Mover, playThrough } from "./play";
export { PROMPT_VERSION } from "./prompt";
export { formQuestion } from "./question";
export { together } from "./together";
