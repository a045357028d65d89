export { feature } from "./feature";
export type { CorruptionReport } from "./report";
export type { GateRate } from "./score";
export type { TestedGate } from "./settings";
