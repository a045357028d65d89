import { InputError } from "@ceteris/models";
import {
  type Calibration,
  type CalibrationRequest,
  type Chart,
  chartsOf,
  checkCalibration,
} from "@ceteris/study/calibration";
import type { Services } from "../api/route";
import { type CalibrationProgress, calibrateInThreads } from "./threads";

/** Before the first calibration, `request` holds the usual settings. */
export type CalibrationState =
  | { status: "running"; request: CalibrationRequest; progress: CalibrationProgress }
  | { status: "none" | "cancelled" | "failed"; request: CalibrationRequest }
  | ({ status: "done"; charts: Chart[] } & Calibration);

interface Latest {
  state: CalibrationState;
  stop: AbortController;
  ended?: Promise<void>;
}

/** A calibration costs no money and repeats exactly, so a server keeps only its latest, and only in memory. */
const latest = new WeakMap<Services, Latest>();

export function calibrationOf(services: Services): CalibrationState {
  return latest.get(services)?.state ?? { status: "none", request: checkCalibration({}) };
}

export function startCalibration(services: Services, request: CalibrationRequest): CalibrationState {
  if (calibrationOf(services).status === "running")
    throw new InputError("A calibration is running already. Wait for it, or cancel it.");
  const current: Latest = { state: { status: "none", request }, stop: new AbortController() };
  const { signal } = current.stop;
  latest.set(services, current);
  const onProgress = (progress: CalibrationProgress): void => {
    current.state = { status: "running", request, progress };
  };
  current.ended = calibrateInThreads(request, { signal, onProgress })
    .then((calibration) => {
      current.state = { status: "done", ...calibration, charts: chartsOf(calibration) };
    })
    .catch((error: Error) => {
      if (!signal.aborted) services.log.error({ error: error.stack }, "a calibration failed");
      current.state = { status: signal.aborted ? "cancelled" : "failed", request };
    });
  return current.state;
}

export async function cancelCalibration(services: Services): Promise<CalibrationState> {
  const current = latest.get(services);
  current?.stop.abort();
  await current?.ended;
  return calibrationOf(services);
}
