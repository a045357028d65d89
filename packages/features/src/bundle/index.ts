export { detectImport } from "./detect";
export { exportRun } from "./export";
export { feature } from "./feature";
export { restoreBundle } from "./restore";
export { isNullable, typeOf } from "./tables/row-shape";
export { bundledTables } from "./tables/tables";
