import { availableParallelism } from "node:os";
import { join } from "node:path";
import { type Calibration, type CalibrationRequest, calibrate, conditionsOf } from "@ceteris/study/calibration";
import Tinypool from "tinypool";
import { ROOT } from "../installation";

export interface CalibrationProgress {
  studiesDone: number;
  studiesPlanned: number;
}

interface Running {
  /** By default all cores but one, which is left for the server and for real studies. */
  threads?: number;
  signal?: AbortSignal;
  onProgress?(progress: CalibrationProgress): void;
}

/** Each thread has a heap of its own. */
const MOST_BY_DEFAULT = 8;

export async function calibrateInThreads(
  request: CalibrationRequest,
  { threads = Math.max(1, Math.min(MOST_BY_DEFAULT, availableParallelism() - 1)), signal, onProgress }: Running,
): Promise<Calibration> {
  const size = Math.min(threads, request.studies);
  const pool = new Tinypool({
    filename: join(ROOT, "dist", "calibration-thread.js"),
    minThreads: size,
    maxThreads: size,
    // Nearly all that a replay makes dies with it, and need never be copied to the old generation.
    resourceLimits: { maxYoungGenerationSizeMb: 96 },
  });
  const studiesPlanned = request.studies * conditionsOf(request).length;
  let studiesDone = 0;
  onProgress?.({ studiesDone, studiesPlanned });
  const stopped = new Promise<never>((_, reject) => signal?.addEventListener("abort", () => reject(signal.reason)));
  try {
    const calibration = calibrate(request, async (task) => {
      const trials = await pool.run(task);
      onProgress?.({ studiesDone: ++studiesDone, studiesPlanned });
      return trials;
    });
    return await Promise.race([calibration, stopped]);
  } finally {
    await pool.destroy();
  }
}
