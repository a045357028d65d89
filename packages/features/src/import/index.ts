export { type Collection, type CollectionSpec, type LogSummary, runNameOf } from "./collections";
export { feature } from "./feature";
export { type ImportedGame, importGame } from "./import-games";
export { type FoundLogs, findLogs } from "./logs/find-logs";
export type { LlmafiaFiles } from "./logs/llmafia";
export { collectedGames } from "./tables";
