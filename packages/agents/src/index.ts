export { type Agent, createAgent, type Player } from "./agent";
export { askProbes, type Mover, playStep, playThrough } from "./play";
export { narrate, PROMPT_VERSION } from "./prompt";
export { formQuestion } from "./question";
export { STYLES, type Style } from "./styles";
export { together } from "./together";
