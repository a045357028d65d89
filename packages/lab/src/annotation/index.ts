export type { Annotations, AnnotationTask, Link, Offers, RaterProgress, Sheet } from "./replies";
export { byId, setState, sheetFileOf } from "./sheets";
export { annotatedRun, collectSheet, labelsFileOf, makeTask, newLink, taskById, tasksOf } from "./tasks";
