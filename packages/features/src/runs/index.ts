export { feature } from "./feature";
export type { ListedRun } from "./routes";
