import type { Feature } from "@ceteris/runner";
import { addCalibration } from "./commands/calibrate";
import { addPlan } from "./commands/plan";
import { CALIBRATION } from "./kind";
import { CALIBRATION_ROUTES } from "./routes";

export const feature = {
  kinds: [CALIBRATION],
  routes: CALIBRATION_ROUTES,
  commands: { design: [addCalibration, addPlan] },
} satisfies Feature;
