export { ManipulationCheck } from "./manipulation-check";
