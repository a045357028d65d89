import type { Routes } from "../api/route";

export type MeasuresEndpoints = Record<never, never>;

export const MEASURES_ROUTES: Routes<MeasuresEndpoints> = {};
