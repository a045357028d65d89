import { type CalibrationInput, calibrationSchema, checkCalibration } from "@ceteris/study/calibration";
import { type Plan, type PlanInput, planSchema } from "@ceteris/study/planner";
import { ofStudy, type Routes, route } from "../api/route";
import { type CalibrationState, calibrationOf, cancelCalibration, startCalibration } from "./latest";
import { planFromStudy } from "./pilot";

export interface CalibrationEndpoints {
  "GET /api/calibration": { reply: CalibrationState };
  "POST /api/calibration": { body: CalibrationInput; reply: CalibrationState };
  "POST /api/calibration/cancel": { reply: CalibrationState };
  "POST /api/studies/{name}/plan": { body: PlanInput; reply: Plan };
}

export const CALIBRATION_ROUTES: Routes<CalibrationEndpoints> = {
  "GET /api/calibration": route({ summary: "This server's latest calibration.", handle: calibrationOf }),
  "POST /api/calibration": route({
    summary: "Starts measuring false alarms, coverage and power on simulated players.",
    body: calibrationSchema,
    handle: (services, { body }) => startCalibration(services, checkCalibration(body)),
  }),
  "POST /api/calibration/cancel": route({
    summary: "Stops the calibration that is running.",
    handle: cancelCalibration,
  }),
  "POST /api/studies/{name}/plan": ofStudy(
    {
      summary: "The games and dollars that a next study needs, with this one as its pilot. It changes nothing.",
      body: planSchema,
    },
    ({ database }, study, { body }) => planFromStudy(database, study.name, body),
  ),
};
