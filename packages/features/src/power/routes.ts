import { ofStudy } from "@ceteris/features/study";
import { InputError } from "@ceteris/input";
import { cancelRun, idPath, route } from "@ceteris/runner";
import { calibrationSchema, checkCalibration } from "./calibration/request";
import { launchCalibration } from "./kind";
import { planFromStudy } from "./pilot";
import { powerPlanSchema } from "./planner/plan";
import { planSchema } from "./planner/request";
import { calibrationStateOf, calibrationStateSchema, findCalibration } from "./state";

export const CALIBRATION_ROUTES = {
  "GET /api/calibration": route({
    summary: "The latest calibration, or the one with this id.",
    query: idPath.partial(),
    reply: calibrationStateSchema,
    handle: (services, { query }) => calibrationStateOf(services, query.id),
  }),
  "POST /api/calibration": route({
    summary: "Starts measuring false alarms, coverage and power on simulated players.",
    body: calibrationSchema,
    reply: calibrationStateSchema,
    async handle(services, { body }) {
      const [request, latest] = [checkCalibration(body), await findCalibration(services)];
      if (latest?.status === "running")
        throw new InputError("A calibration is running already. Wait for it, or cancel it.");
      return calibrationStateOf(services, (await launchCalibration(services, request, latest)).id);
    },
  }),
  "POST /api/calibration/cancel": route({
    summary: "Cancels the latest calibration, unless it has ended.",
    reply: calibrationStateSchema,
    async handle(services) {
      const latest = await findCalibration(services);
      if (latest) await cancelRun(services, latest);
      return calibrationStateOf(services);
    },
  }),
  "POST /api/studies/{name}/plan": ofStudy({
    summary: "The games and dollars that a next study needs, with this one as its pilot. It changes nothing.",
    body: planSchema,
    reply: powerPlanSchema,
    handle: ({ database }, study, { body }) => planFromStudy(database, study.name, body),
  }),
};
