export { analyze } from "./analysis/analyze";
export { analyzeTable, factorsIn, tableAnalysisSchema } from "./analysis/analyze-table";
export { copyKeysOf, copyNotes, countClusters, unitInCluster, unitInGame } from "./analysis/clusters";
export { type Cell, type Contrast, cellsOf, finestOf, sidesOf } from "./analysis/contrasts";
export { type Crossing, contrastName, type Subject } from "./analysis/crossing";
export {
  type Analysis,
  analysisSchema,
  type Effect,
  type Estimated,
  effectSchema,
  type Interaction,
  interactionSchema,
  isPositiveControl,
  type NameLeftOut,
} from "./analysis/estimates";
export { analyzeStudy, controlSpread, crossingOf, fewestGames, measuredIn } from "./analysis/findings";
export type { OutcomeRow } from "./analysis/rows";
export { plannedTests } from "./analysis/settings";
export { factorColumn, formatOutcomeTable, parseOutcomeTable, SPEAKER_COLUMN } from "./analysis/table";
export { isIn, Units } from "./analysis/units";
export { groupBy, inTurn } from "./collections";
export { type Staging, stagedCast, stagedDeal, stagingOf, stagingSchema } from "./conditions/staging";
export { checkAmendment, withKeptDefaults } from "./design/amendment";
export { checkBaseline, lenderOf } from "./design/baseline";
export { agentFor, type Cast, castOf, modelsIn, modelsOf } from "./design/cast";
export { checkPlay, checkStudy, optionsOf } from "./design/check";
export { type Duty, dutiesIn, isGated } from "./design/duties";
export { withEntryNames } from "./design/entries";
export type { Level } from "./design/factor-schema";
export {
  type ConditionId,
  conditionOf,
  conditionsOf,
  factorsOf,
  listenerModelsOf,
  speakerNameIn,
} from "./design/factors";
export { gameNamed, gameOf } from "./design/game-of";
export { counted, headOf, type Nouns, nounsOf } from "./design/nouns";
export { defaultMargin } from "./design/outcomes";
export { paraphraseFor } from "./design/paraphrase";
export { isKnownToRead, modelsToRead, unansweredIn, withMethod } from "./design/reading";
export { type RefinerPair, refinerPairs } from "./design/refiner-pairs";
export { firstOfEach } from "./design/sharing";
export {
  CONTROL,
  LIMITS,
  levelOf,
  type PlaySpec,
  POSITIVE_CONTROL,
  playFields,
  type StudyInput,
  type StudySpec,
  studySchema,
  studySpecSchema,
} from "./design/spec";
export { parseStudyFile, readStudyFile } from "./design/study-file";
export { hasEarlierWords, isTrait } from "./design/trait";
export { atMost, type CallEstimate, callEstimateSchema, estimateCalls } from "./estimate/call-estimate";
export { estimateGames, estimateStudy } from "./estimate/estimate";
export { firstPrompts, firstPromptsSchema, type PlannedCall } from "./estimate/first-prompts";
export { type Estimate, estimateSchema, Meter } from "./estimate/meter";
export { conversationOf } from "./items/conversation";
export { faultAt, type Item, isObject, itemSchema } from "./items/item";
export { ITEMS_BYTES, parseItems } from "./items/read-items";
export { answerChecks, armRewritesOf } from "./manipulation/dry-run";
export { type CheckTask, checkRules, checkTasksOf, performCheck } from "./manipulation/judging";
export { type Manipulation, manipulationOf, manipulationSchema } from "./manipulation/manipulation";
export type { ArmRewrite } from "./manipulation/reading";
export type { MeasureChange } from "./manipulation/shifts";
export { loadPlugin, loadPluginsAgain, type PluginFile, pluginFilesOf } from "./plugins/load";
export { withObjects } from "./plugins/objects";
export { missingPart, pluginArms, pluginOutcomes, pluginParts } from "./plugins/registry";
export { dealIn, narrator } from "./recorded/narration";
export { recordingNotes } from "./recorded/notes";
export { IMPORT_PREFIX, type RecordedGame } from "./recorded/schema";
export { gamesAskedFor, withRecordings } from "./recorded/settings";
export { simulatedAskers, simulateGame } from "./replay/dry-run";
export { EDITED, editIntervention, editSchema, planWhatIf, votesAgainst, type WhatIfSpec } from "./replay/edit";
export { originalsOf, rewriteContextFor, type Turn, treatTurn } from "./replay/intervention";
export { allLost, lossesIn } from "./replay/losses";
export { previewArms, previewSampleSchema } from "./replay/preview-arms";
export { firstChange, loggedRewriteSchema, playReplay, type Replayed } from "./replay/replay";
export { type Askers, replayConditions, replayUnit } from "./replay/run-replay";
export {
  type Assignment,
  branchName,
  checkpointOf,
  dealOf,
  type PlannedUnit,
  type RoundPlanner,
  roundPlanner,
  turnAt,
  type Unit,
} from "./replay/units";
export { itemNotes } from "./scenes/check-items";
export { clustersOf } from "./scenes/clusters";
export { SCENE, SCENE_JUDGE } from "./scenes/game";
export { type Ask, MOST_ITEMS, type Scene, type SceneInput } from "./scenes/schema";
export {
  type Conclusions,
  concludeStudy,
  conclusionsSchema,
} from "./verdicts/conclusions";
export { tiesIn } from "./verdicts/evidence";
export { FEWEST_TO_RULE_OUT } from "./verdicts/judge";
export { formatInterval, formatP, listed, percentAtLeast } from "./verdicts/phrases";
export { type Preregistration, preregistrationOf, preregistrationSchema, standingOf } from "./verdicts/preregistration";
export { rangeOf } from "./verdicts/range";
export { type Sensitivity, sensitivityOf, sensitivitySchema } from "./verdicts/sensitivity";
export { type Sentence, sentenceSchema, sentencesOf } from "./verdicts/sentences";
export {
  isFound,
  type Moderation,
  manipulationResultSchema,
  type Verdict,
  verdictSchema,
} from "./verdicts/verdict";
