export { feature } from "./feature";
export type { EditedAndControl, WhatIfDetail, WhatIfSummary } from "./replies";
