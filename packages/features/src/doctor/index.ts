export { diagnose } from "./doctor";
export { feature } from "./feature";
