import { CONTROL, type OutcomeRow, type StudySpec, unansweredIn } from "@ceteris/experiment";
import { PauseError } from "@ceteris/models";

/** Controls between two looks at their coverage. */
const EVERY = 20;
/** A question that has passed this many is left to the check at the study's end. */
const MOST_WATCHED = 400;

/** Refuses a study whose models don't answer a question with its choices. */
export function checkCoverage(spec: StudySpec, rows: readonly OutcomeRow[], early = false): void {
  const [first] = unansweredIn(spec, rows, early);
  if (!first) return;
  throw new PauseError(
    "invalid_answers",
    `The study can't go on, since ${first.reason}. Under another name, reword the question, or use another model or "read: sample".`,
  );
}

/** Makes that check as the replays come in, so that a hopeless study is not paid for to its end. */
export function watchCoverage(spec: StudySpec): (row: Pick<OutcomeRow, "arm" | "model" | "outcomes">) => void {
  const controls: OutcomeRow[] = [];
  return (row) => {
    if (row.arm !== CONTROL || controls.length >= MOST_WATCHED) return;
    controls.push({ ...row, game: "", unit: "", replicate: 0 });
    if (controls.length % EVERY === 0) checkCoverage(spec, controls, true);
  };
}
