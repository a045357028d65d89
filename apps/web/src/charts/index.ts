export { SHARE_TICKS, ticksOver } from "./axes";
export { ChartFrame, type Key, stroke, swatch } from "./chart-frame";
export { HeatMap } from "./heat-map";
export { IntervalChart, type IntervalPlot, KEYS } from "./interval-chart";
export { CHARACTER, type IntervalRow, LINE } from "./interval-layout";
export { BAR_KEYS, Bars, Plot } from "./plot";
