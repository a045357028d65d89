import { runOfKind, runStateOf, runStateSchema, type Services } from "@ceteris/runner";
import { listRuns, type Run } from "@ceteris/store";
import { z } from "zod";
import { calibrationResultSchema } from "./calibration/calibrate";
import { chartSchema, chartsOf } from "./calibration/charts";
import { checkCalibration } from "./calibration/request";
import { CALIBRATION, type CalibrationSpec, resultOf } from "./kind";

const { request } = calibrationResultSchema.shape;

export const calibrationStateSchema = z
  .union([
    z.object({ status: z.literal("none"), request: request.describe("The usual settings.") }),
    z.object({
      status: z.enum(["running", "paused", "cancelled"]),
      run: runStateSchema,
      request,
      progress: z.object({ studiesDone: z.int(), studiesPlanned: z.int() }),
    }),
    calibrationResultSchema.extend({ status: z.literal("done"), run: runStateSchema, charts: z.array(chartSchema) }),
  ])
  .meta({ id: "Calibration" });

export type CalibrationState = z.output<typeof calibrationStateSchema>;

/** The calibration with this id, or with none the latest, if there is one. */
export async function findCalibration({ database }: Services, id?: string): Promise<Run<CalibrationSpec> | undefined> {
  const kind = CALIBRATION.name;
  if (id) return runOfKind(database, { kind, id }, `calibration ${id}`);
  return (await listRuns<CalibrationSpec>(database, { kind }, { skip: 0, take: 1 })).runs[0];
}

export async function calibrationStateOf(services: Services, id?: string): Promise<CalibrationState> {
  const stored = await findCalibration(services, id);
  if (!stored) return { status: "none", request: checkCalibration({}) };
  const run = await runStateOf(services, stored);
  const { status, progress } = run;
  if (status === "done") {
    const result = await resultOf(services, stored);
    return { status, run, ...result, charts: chartsOf(result) };
  }
  const { done = 0, planned = 0 } = progress.tasks ?? {};
  return { status, run, request: stored.spec.request, progress: { studiesDone: done, studiesPlanned: planned } };
}
