export type { Endpoints } from "./api/routes";
export { FEATURES } from "./features";
export { type Lab, labOf, openLab } from "./lab";
