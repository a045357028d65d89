import { PauseError, StoppedError } from "@ceteris/models";
import { type Context, launchTasks, nameFrom, type RunKind, turns } from "@ceteris/runner";
import { loadTasks, type Run, type RunSpec, saveTask, tallyRun } from "@ceteris/store";
import { LRUCache } from "lru-cache";
import { type Calibration, trialTasksOf } from "./calibration/calibrate";
import { type CalibrationRequest, checkCalibration } from "./calibration/request";
import type { Trial, TrialTask } from "./calibration/trial";
import { calibrationOfStudies, simulatedStudy, USUAL_THREADS } from "./threads";

export interface CalibrationSpec extends RunSpec {
  request: CalibrationRequest;
}

/** Shared by all the calibrations of a process, so that two of them still leave it a core. */
const inTurn = turns(USUAL_THREADS);

const results = new LRUCache<string, Calibration>({ max: 4 });

/** The rates of a calibration that is done. */
export async function resultOf({ database }: Context, { id, spec }: Run<CalibrationSpec>): Promise<Calibration> {
  const known = results.get(id);
  if (known) return known;
  const played = (await loadTasks(database, id)).map(({ output }) => output as Trial[]);
  const result = await calibrationOfStudies.inThread([spec.request, played]);
  results.set(id, result);
  return result;
}

export const CALIBRATION: RunKind<CalibrationSpec> = {
  name: "calibration",
  noun: "calibration",
  page: ({ id }) => `/calibration?id=${id}`,
  modelsCalled: () => ["sim/fair"],
  perform: ({ context, run, signal }) => ({
    async task({ number, input }): Promise<void> {
      const task = { ...(input as TrialTask), request: run.spec.request };
      const trials = await inTurn(() => simulatedStudy.inThread([task], signal)).catch((error) => {
        // A server that stops must leave the run running, for the next one to take up.
        throw signal.aborted ? new StoppedError() : error;
      });
      await saveTask(context.database, run.id, number, trials);
    },
  }),
  async conclude({ database }, { id }) {
    // Rates without the studies that failed could flatter the method, however few those are.
    const { tasksFailed, error } = await tallyRun(database, id);
    if (tasksFailed > 0) throw new PauseError("refused", `${tasksFailed} studies kept failing. One said: ${error}`);
    return [];
  },
  readSpec: (stored) => ({ ...stored, request: checkCalibration(stored.request) }),
  summaries: () => [
    {
      name: "result.json",
      meaning: "What `ceteris calibrate --json` prints; null until the calibration is done.",
      text: async (context, run) =>
        `${JSON.stringify(run.status === "done" ? await resultOf(context, run) : null, null, 2)}\n`,
    },
  ],
};

/** Its name comes from the calibration before it, so a double click starts one run, and a later repeat another. */
export function launchCalibration(
  context: Context,
  request: CalibrationRequest,
  after?: Run,
): Promise<Run<CalibrationSpec>> {
  const spec = { models: {}, seed: request.seed, concurrency: USUAL_THREADS, prices: {}, budgetUsd: null, request };
  const tasks = trialTasksOf(request).map(({ condition, index }, at) => ({
    name: `study ${at + 1}`,
    input: { condition, index },
  }));
  const launch = { kind: CALIBRATION.name, name: nameFrom(CALIBRATION.name, [request, after?.id]), spec };
  return launchTasks(context, launch, tasks);
}
