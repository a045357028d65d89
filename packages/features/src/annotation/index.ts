export { feature } from "./feature";
export type { Question } from "./questions";
export type { Annotations, AnnotationTask, Link, Offers, RaterProgress, Sheet } from "./replies";
export type { QuestionReport } from "./report";
export type { SheetItem } from "./sheet";
