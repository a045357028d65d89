import type { Routes } from "../api/route";

export type CalibrationEndpoints = Record<never, never>;

export const CALIBRATION_ROUTES: Routes<CalibrationEndpoints> = {};
