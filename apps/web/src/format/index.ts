export { commandLine } from "./commands";
export { listenersOf } from "./listeners";
export {
  axisTick,
  bound,
  bracketed,
  change,
  compact,
  count,
  counted,
  decimal,
  difference,
  differenceUnit,
  distance,
  duration,
  exactDistance,
  figure,
  interval,
  level,
  levelInterval,
  MISSING,
  money,
  percent,
  pValue,
  type Scale,
  shareInterval,
} from "./numbers";
export { inPageWords } from "./page-words";
export { choiceLabel, settingLabel } from "./settings";
export { billed, spendFigures } from "./spend";
export {
  armName,
  cellText,
  contrastLabel,
  dateTime,
  effectLabel,
  isPositiveControl,
  label,
  levelsLabel,
  shortened,
  unitName,
  wrap,
} from "./words";
