export { TraceButton } from "./trace-button";
