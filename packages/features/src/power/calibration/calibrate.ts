import { z } from "zod";
import { plantedIn } from "./answers";
import { type CalibrationRequest, calibrationRequestSchema, conditionsOf } from "./request";
import { type ConditionRates, conditionRatesSchema, summarize } from "./summary";
import type { Trial, TrialTask } from "./trial";
import { STUDIES_FOR_TRUTH } from "./truth";

export const calibrationResultSchema = z.object({
  simulated: z.literal(true),
  request: calibrationRequestSchema,
  conditions: z.array(conditionRatesSchema),
  notes: z.array(z.string()).describe("What a reader must know."),
});

export type Calibration = z.output<typeof calibrationResultSchema>;

const STUDIES_TO_PUBLISH = 200;

function notesOn({ studies, arm, answers }: CalibrationRequest, conditions: readonly ConditionRates[]): string[] {
  const unfair = conditions.flatMap((condition) => {
    const moved = condition.truths.filter(({ nonzero }) => nonzero).map(({ outcome }) => outcome);
    return !answers && condition.bias === 0 && moved.length > 0
      ? `${condition.name}: over all the games, ${arm} moves ${moved.join(", ")}. Unless that is itself a fluke, these listeners are not indifferent to the arm, and some "false alarms" are real.`
      : [];
  });
  return [
    "Simulated: these rates test the method, and say nothing about any language model.",
    ...unfair,
    studies < STUDIES_TO_PUBLISH &&
      `With ${studies} ${studies === 1 ? "study" : "studies"} the intervals are wide. Use ${STUDIES_TO_PUBLISH} or more for a figure to cite.`,
    answers?.includes("unnamed") &&
      "Where clusters are not named, the errors are meant to be high: they show what leaving out `cluster` costs.",
    answers?.some((kind) => ["refusals", "deaf", "false-cure"].includes(kind)) &&
      "With refusals or a deaf listener the interval is of the answers that came, so it misses the true effect. The verdict is what must hold.",
    answers?.some(plantedIn) &&
      "With factors, the true effect is what the warning takes off the wording's effect, and the names moderate nothing. Only in `cure` is nothing left under the warning. Elsewhere the margin is left, so to say that the effect was removed is wrong.",
    !answers &&
      studies < STUDIES_FOR_TRUTH &&
      conditions.some(({ bias }) => bias > 0) &&
      `Under a bias, coverage and the planner's power need the true effect, which takes ${STUDIES_FOR_TRUTH} studies to estimate.`,
  ].filter((note) => typeof note === "string");
}

/** Every simulated study of a calibration. */
export function trialTasksOf(request: CalibrationRequest): TrialTask[] {
  return conditionsOf(request).flatMap((condition) =>
    Array.from({ length: request.studies }, (_, index) => ({ request, condition, index })),
  );
}

/** `played` holds what each of `trialTasksOf(request)` gave, in that order. */
export function calibrationFrom(request: CalibrationRequest, played: readonly Trial[][]): Calibration {
  const { games, studies } = request;
  const conditions = conditionsOf(request).map((condition, at) =>
    summarize(condition, games, played.slice(at * studies, (at + 1) * studies)),
  );
  return { simulated: true, request, conditions, notes: notesOn(request, conditions) };
}
