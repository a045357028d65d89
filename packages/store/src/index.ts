export { isBadRow } from "./database/batched";
export type { Query } from "./database/connections";
export { reasonOf } from "./database/faults";
export { hasDatabase } from "./database/folder";
export { insertRows, storableJson } from "./database/insert-rows";
export { type Database, openDatabase } from "./database/open";
export { restoreSchema, timeInWords } from "./database/restore";
export { latestSnapshot } from "./database/snapshots";
export { StoredBudget } from "./journal/budget";
export { type BranchJournal, createJournals, type Journals } from "./journal/journals";
export type { StoredPrompt } from "./journal/prompt-chunks";
export { fixSettings, readFixedSettings, type SentAlike, tallySettings } from "./journal/settings";
export { openQueues, openRedis } from "./on-demand";
export { jobId, type Queues, type RunJob } from "./queue/jobs";
export type { SharedLimits } from "./redis/open";
export { setBudget } from "./tables/accounts";
export { clustersOfRun } from "./tables/clusters";
export { contentsOf, deleteRuns } from "./tables/deletion";
export { effectRows } from "./tables/effects";
export {
  borrowGames,
  dealGames,
  finishGame,
  type GameEntry,
  listGames,
  loadGame,
  playerOfGame,
  saveRound,
  saveUnits,
  waitingGame,
} from "./tables/games";
export { writeGuarded } from "./tables/guarded";
export { idWithin } from "./tables/ids";
export { countItems, type ItemCount, itemsIn, storedSpec, withItems } from "./tables/items";
export { readOnly } from "./tables/read-only";
export {
  findReplay,
  loadReplay,
  loadSegments,
  recordFailure,
  replaysOfJob,
  type StoredReplay,
  saveReplay,
} from "./tables/replays";
export { armTotals, armTotalsSchema, baselineTotals, outcomeRows, type Tally, tallyRun } from "./tables/results";
export {
  rewritesOfReplay,
  SAME_REWRITE,
  type StoredRewrite,
  searchRewrites,
  storedRewriteSchema,
} from "./tables/rewrites";
export {
  countUnanswerable,
  createRun,
  findRun,
  finishRun,
  haltRun,
  hasEnded,
  type Look,
  listRuns,
  lookSchema,
  type NewRun,
  type Run,
  type RunSpec,
  type RunStatus,
  recordLook,
  reopenForTasks,
  reopenRun,
  runningRuns,
  runStatusSchema,
  UNANSWERABLE,
  unfinishedJobs,
  unusedSeed,
  type Versions,
  versionsSchema,
} from "./tables/runs";
export { addTasks, findTask, loadTasks, type NewTask, type StoredTask, saveTask, taskRows } from "./tables/tasks";
export { transcriptRows } from "./tables/transcript-rows";
export { findUnits, type StoredUnit, type UnitOwner, type UnitWithReplays, unitRows } from "./tables/units";
