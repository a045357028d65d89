export { names, number, pairs, port, price } from "./arguments";
export { askFirst } from "./ask-first";
export { carryOut } from "./carry-out";
export { EXIT, interruption } from "./exit";
export { columns, count, dollars, duration, figure, interval, paragraphs, pValue, table } from "./format";
export { type OutputOptions, plain, print, remark, reportSkippedColumns } from "./output";
export { withProgress } from "./progress";
export { readSettings, withServices } from "./settings";
export { describeCalls, describeSpend } from "./spend";
