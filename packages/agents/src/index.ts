export { type Agent, createAgent, type Player } from "./agent";
export type { Framing, Naming } from "./framing";
export { allOrFail, askPolls, askProbes, type MoveSource, playStep, playThrough } from "./play";
export { drawChoice, type ReadMethod } from "./poll";
export { listenerPrompt, narrate, PROMPT_VERSION } from "./prompt";
export { formQuestion } from "./question";
export { STYLES } from "./styles";
