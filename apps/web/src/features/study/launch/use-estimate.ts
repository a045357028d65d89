import type { StudyEstimate } from "@ceteris/features/study";
import { useState } from "react";
import { call } from "../../../api";
import { type Estimating, useEstimate } from "../../../runs";
import { type Draft, lacksItems } from "./draft";
import { draftKey, withPlace } from "./scene/lists";

export interface StudyEstimating extends Estimating<StudyEstimate> {
  /** The last estimate that succeeded. It stays while the form has a fault. */
  latest: StudyEstimate | undefined;
}

export function useStudyEstimate(study: Draft): StudyEstimating {
  const { estimate, error, ...state } = useEstimate(
    draftKey(study),
    (signal) => call("POST /api/drafts/estimate", { body: study }, signal),
    !lacksItems(study),
  );
  const [latest, setLatest] = useState(estimate);
  if (estimate && estimate !== latest) setLatest(estimate);
  return { ...state, estimate, latest, error: error && withPlace(error, study) };
}
