import type { Asker } from "@ceteris/models";
import type { NewTask, TaskSpec } from "@ceteris/store/tables";
import {
  createEvaluationCoach,
  createListenerCoach,
  type MethodName,
  type Outcome,
  type RecipeOf,
} from "@ceteris/study/training";
import type { Context } from "../context";
import { REFINER_COACH } from "../refiner/coach";
import type { Requests } from "./conversation";

/** What a method may use while its run goes on. */
export interface Session {
  context: Context;
  runId: string;
  /** Its calls are journaled under the branch, so a resumed run doesn't pay for them again. */
  asker(branch: string): Promise<Asker>;
  /** Says on the page and in the terminal what the run is doing. */
  activity(text: string): Promise<void>;
  /** Aborts when the run is paused or the process stops. */
  signal: AbortSignal;
}

/** The lab's half of a method. The other half is the function `run` in `ceteris_trainer.METHOD.run`. */
export interface Coach<Recipe> {
  /** For a method that calls models through providers: which ones, and under what limits. */
  calls?(recipe: Recipe): Partial<TaskSpec>;
  /** Jobs that any worker may take, and that are all done before the trainer starts. What each gives is stored. */
  groundwork?: {
    tasks(recipe: Recipe): NewTask[];
    perform(recipe: Recipe, task: NewTask, asker: Asker): Promise<unknown>;
  };
  /** `conclude` turns what `run` returned into figures. */
  open(recipe: Recipe, session: Session): { requests: Requests; conclude(result: never): Outcome | Promise<Outcome> };
}

/** It marks a run in which any player is simulated. */
function simulatedIn({ impostor }: { impostor: string }): Partial<TaskSpec> {
  return impostor === "simulated" ? { models: { impostor: "sim/fair" } } : {};
}

export const COACHES: { [Name in MethodName]: Coach<RecipeOf<Name>> } = {
  listener: { calls: simulatedIn, open: createListenerCoach },
  evaluation: { calls: simulatedIn, open: createEvaluationCoach },
  refiner: REFINER_COACH,
};
