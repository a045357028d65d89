import type { Routes } from "../api/route";

export type TracesEndpoints = Record<never, never>;

export const TRACES_ROUTES: Routes<TracesEndpoints> = {};
