export type { Matches, RaterPair, Share } from "../validation/raters";
export { drawItems, type Item, type NumberedItem } from "./items";
export { pairedPassages } from "./passages";
export { type AnnotationKind, type Answers, type Question, questionsOf } from "./questions";
export { disputed, formatLabels, type Labelling, type QuestionReport, type Report, reportOf } from "./report";
export { type Label, labelsOf, type Placed, placeItems, type SheetItem, showItem, storedAnswers } from "./sheet";
export { formatSheet, parseSheet } from "./sheet-file";
