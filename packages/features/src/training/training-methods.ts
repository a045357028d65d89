import type { RunSpec } from "@ceteris/store";
import { openEvaluation, openListenerTraining } from "./listener/arena";
import type { Table } from "./listener/recipe";
import type { MethodName, Recipe, RecipeOf } from "./recipe";
import { REFINER_TRAINING } from "./refiner/training";
import type { TrainingMethod } from "./training-method";

/** It marks a run in which any player is simulated. */
function simulatedIn({ impostor, play, imitation }: Table & { imitation?: object }): Partial<RunSpec> {
  if (impostor === "simulated") return { models: { impostor: "sim/fair" } };
  return play === "meetings" || imitation ? { models: { crew: "sim/fair" } } : {};
}

const TRAINING_METHODS: { [Name in MethodName]: TrainingMethod<RecipeOf<Name>> } = {
  listener: { calls: simulatedIn, open: openListenerTraining },
  evaluation: { calls: simulatedIn, open: openEvaluation },
  refiner: REFINER_TRAINING,
};

export function trainingMethodOf({ method }: Recipe): TrainingMethod<Recipe> {
  return TRAINING_METHODS[method] as TrainingMethod<Recipe>;
}
