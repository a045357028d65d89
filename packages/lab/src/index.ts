export type { Endpoints } from "./api/endpoints";
export type {
  ArmCheck,
  CallDetail,
  Catalog,
  ConnectionTest,
  Estimate,
  Findings,
  GameDetail,
  GameDifference,
  GameSummary,
  Look,
  Page,
  Preview,
  Progress,
  Provider,
  Refusal,
  ReplayDetail,
  ReplayLink,
  RewriteRow,
  RunStatus,
  Shift,
  Spend,
  StudyResult,
  StudySummary,
  UnitDifference,
  UnitInfo,
  WhatIfDetail,
  WhatIfSummary,
} from "./api/replies";
export type { Exported } from "./bundle/export";
export { ROOT, VERSION } from "./installation";
export { type Lab, openLab, type PlayResult } from "./lab";
export { checkModels } from "./runs/readiness";
