export { createGuard, isDecodable } from "./api/guard";
export { listen } from "./api/listen";
export { type Paging, pageOf, pageOfRuns, windowOf } from "./api/paging";
export {
  type CallDetail,
  callDetailSchema,
  type FollowUpEstimate,
  followUpEstimateSchema,
  type Page,
  type Progress,
  pageSchema,
  progressSchema,
  type Refusal,
  type RunState,
  refusalSchema,
  runStateSchema,
  type Spend,
  spendSchema,
} from "./api/replies";
export {
  callsQuery,
  gamePath,
  idPath,
  launchQuery,
  namePath,
  optionalBudget,
  paging,
  resumeBody,
  whole,
  word,
} from "./api/requests";
export { type Route, route, routesBelow } from "./api/route";
export {
  type BundledTable,
  type Column,
  type ColumnType,
  type Row,
  type RowChecks,
  RUN_ID,
  type SummaryFile,
} from "./bundled";
export { type Context, homeOf, type Services } from "./context";
export type { AddCommand, Belonging, CommandGroup, Feature } from "./feature";
export { features, install, kindOf, refreshTables } from "./features";
export { openGame, playGame, type RoundHooks } from "./games/baseline";
export { gameCallsRoute, replayCalls } from "./games/calls";
export { replayPerformer } from "./games/replays";
export { scoresOf } from "./games/scores";
export { stagingBehind } from "./games/staging";
export { ROOT, VERSION } from "./installation";
export type { Forecast, GameSetup, Performers, RunKind, RunSession } from "./run-kind";
export { cancelRun, noteLook, pauseRun, reopen, resumeRun } from "./runs/control";
export { type Deletion, deletedRunSchema, deletedRuns, deleteRun, deletionOf, deletionSchema } from "./runs/deletion";
export { estimateRun, type RunEstimate, runEstimateSchema } from "./runs/estimate";
export { againstBudget, budgetUnder, callsUnder } from "./runs/follow-ups";
export { checkName, ensureRun, freeName, launchTasks, nameFrom } from "./runs/launch";
export { gameOf, ofRun, ownName, ownsReplay, parentOf, replayById, runById, runNamed, runOfKind } from "./runs/lookup";
export { askersOf, openModels } from "./runs/model-session";
export { guessesFor, progressOf, runStateOf, spendOf, stateOf } from "./runs/progress";
export { checkModels, checkPlayable, checkReady, usesSimulation, versionsOf } from "./runs/readiness";
export { type CallDuty, isSampled, type Sent, sentIn, sentSchema } from "./runs/sent";
export { estimateTasks, ofTasks, type PerformTask, type PlannedFollowUp, planFollowUp } from "./runs/tasks";
export { LAUNCH } from "./runs/tryout";
export { type Following, follow } from "./scheduler/follow";
export { turns } from "./scheduler/turns";
export { openServices } from "./services";
export { compute, stopThreads, threaded } from "./threads";
