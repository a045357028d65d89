import type { Annotation } from "@ceteris/store/annotation";
import type { AnnotationKind, Question, Report, SheetItem } from "@ceteris/study/annotation";

/** An adjudicator is `waiting` until every rater has finished. */
export type SheetState = "waiting" | "open" | "finished";

/** All that a rater is ever sent. It names neither the study nor the task, since a name could tell the condition. */
export interface Sheet {
  name: string;
  adjudicates: boolean;
  state: SheetState;
  questions: Question[];
  items: SheetItem[];
}

export interface RaterProgress {
  id: string;
  name: string;
  adjudicates: boolean;
  state: SheetState;
  /** Whether a link has been made. */
  linked: boolean;
  labelled: number;
  items: number;
}

export interface AnnotationTask
  extends Pick<Annotation, "id" | "name" | "kind" | "source" | "seed" | "prompt" | "intended" | "opposite"> {
  simulated: boolean;
  stage: "labelling" | "adjudicating" | "done";
  items: number;
  /** The raters, and then the adjudicator. */
  people: RaterProgress[];
  /** Null until the task is done. */
  report: Report | null;
}

export interface Link {
  rater: string;
  /** To follow the server's address. It can't be read again. */
  path: string;
}

export interface Offers {
  kinds: AnnotationKind[];
  /** The arms that have a question for pairs, and what each can be set against, the default first. */
  arms: { arm: string; against: string[]; question: string }[];
}

export interface Annotations {
  tasks: AnnotationTask[];
  offers: Offers;
  /** Whether the server asks for CETERIS_TOKEN. If not, a rater who can reach their sheet can reach everything. */
  guarded: boolean;
}
