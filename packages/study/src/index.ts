export { checkAmendment } from "./amendment";
export { type Analysis, analyze, type Effect } from "./analysis/analyze";
export type { OutcomeRow } from "./analysis/rows";
export { formatOutcomeTable, parseOutcomeTable } from "./analysis/table";
export { unitDifferences } from "./analysis/units";
export { agentFor, type Cast, castOf, modelsIn } from "./cast";
export { checkPlay, checkStudy, gameNamed, optionsOf } from "./check";
export { type Estimate, estimateStudy } from "./estimate";
export { formatTable } from "./files/format-table";
export { parseTable } from "./files/parse-table";
export { decodeText, readText } from "./files/read-text";
export {
  analyzeStudy,
  controlSpread,
  fewestGames,
  formatP,
  outcomesOf,
  sentencesOf,
} from "./findings";
export { type Locate, parseInput, quote, refuse, suggest } from "./issues";
export { type Assignment, branchName, checkpointOf, dealOf, type PlannedUnit, planRound, type Unit } from "./plan";
export { type PreviewSample, previewArms } from "./preview";
export { REFERENCE } from "./reference";
export { replayUnit } from "./rehearsal";
export { firstChange, type LoggedRewrite, playReplay, type Replayed } from "./replay";
export {
  CONTROL,
  LIMITS,
  nameSchema,
  type PlaySpec,
  playFields,
  type StudyInput,
  type StudySpec,
  studySchema,
  textSchema,
} from "./spec";
export { parseStudyFile, readStudyFile, type StudyFile } from "./study-file";
export { compareRaters, type RaterPair } from "./validation/raters";
export { EDITED, editIntervention, planWhatIf, votesAgainst, type WhatIfSpec } from "./what-if";
