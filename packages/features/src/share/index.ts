export type { Entry, Part } from "./data-files";
export { feature } from "./feature";
export type { About } from "./site";
