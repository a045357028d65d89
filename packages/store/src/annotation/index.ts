export {
  type Annotation,
  changeAnnotation,
  createAnnotation,
  listAnnotations,
  loadAnnotation,
  type Rater,
  saveLabels,
  setFinished,
} from "./annotations";
export { pairedRewrites, politenessRewrites, spokenUtterances } from "./candidates";
export { findRater, issueToken, raterWithToken } from "./raters";
