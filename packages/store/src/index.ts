export type { Query } from "./database/connections";
export { insertRows, storableJson } from "./database/insert-rows";
export { type Database, type DatabaseOptions, openDatabase } from "./database/open";
export { type BranchJournal, createJournals, type Journals } from "./journal/journals";
export type { Queues, RunJob, RunWorker } from "./queue/jobs";
export { openQueues } from "./queue/queues";
export { openRedis, type SharedLimits } from "./redis/open";
