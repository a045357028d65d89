export { follow } from "../runs/follow";
export { type TraceDetail, traceDetailOf } from "./detail";
export { launchTrace, traceRequest } from "./launch";
