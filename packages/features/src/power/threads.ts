import { availableParallelism } from "node:os";
import { threaded } from "@ceteris/runner";
import { calibrationFrom } from "./calibration/calibrate";
import { runTrial } from "./calibration/trial";

/** All cores but one, which is left for the server and for real studies. Each thread has a heap of its own, hence the cap. */
export const USUAL_THREADS = Math.max(1, Math.min(8, availableParallelism() - 1));

export const simulatedStudy = threaded("simulated study", runTrial);
export const calibrationOfStudies = threaded("calibration", calibrationFrom);
