import type { Asker } from "@ceteris/models";
import type { RunSession } from "@ceteris/runner";
import type { NewTask, RunSpec } from "@ceteris/store";
import type { Requests } from "./conversation";
import type { Outcome } from "./method";

export interface TrainingSession extends RunSession {
  /** Says on the page and in the terminal what the run is doing. */
  activity(text: string): Promise<void>;
}

/** The lab's half of a method. The other half is the function `run` in `ceteris_trainer.METHOD.run`. */
export interface TrainingMethod<Recipe> {
  /** For a method that calls models through providers: which ones, and under what limits. */
  calls?(recipe: Recipe): Partial<RunSpec>;
  /** Jobs that any worker may take, and that are all done before the trainer starts. What each gives is stored. */
  dataJobs?: {
    tasks(recipe: Recipe): NewTask[];
    perform(recipe: Recipe, task: NewTask, asker: Asker): Promise<unknown>;
  };
  /** `conclude` turns what `run` returned into figures. */
  open(
    recipe: Recipe,
    session: TrainingSession,
  ): { requests: Requests; conclude(result: never): Outcome | Promise<Outcome> };
}
