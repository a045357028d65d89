export { feature } from "./feature";
export { launchStudy } from "./launch";
export { isStudy, ofStudy, studyNamed } from "./lookup";
export { splitsOf } from "./refiner-contrasts";
export { splitTables } from "./refiner-split";
export {
  type ArmCheck,
  type Catalog,
  type Findings,
  type GameDetail,
  type GameDifference,
  type GameSummary,
  gameSummarySchema,
  type ParsedItems,
  type Preview,
  type ReplayDetail,
  type ReplayLink,
  type RewriteRow,
  type StudyEstimate,
  type StudyResult,
  type StudySummary,
  studyResultSchema,
  type UnitDifference,
  type UnitDifferences,
  type UnitInfo,
  unitInfoSchema,
  type Wording,
} from "./replies";
export { tableSchema } from "./report/document";
export { writePlan, writeReport } from "./report/write";
export { unitInfoOf } from "./views/games";
export { resultsOf } from "./views/results";
export { resultOf } from "./views/study";
