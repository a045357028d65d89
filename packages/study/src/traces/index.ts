export { type Influence, influencesOf, type MessageEffect, messageEffects } from "./effects";
export { type Moment, momentsOf } from "./moments";
