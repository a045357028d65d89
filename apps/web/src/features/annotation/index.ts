export { Annotation } from "./annotation";
