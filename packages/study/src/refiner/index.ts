export { refinerPairs } from "./pairs";
export { type Part, type Split, splitsOf } from "./split";
