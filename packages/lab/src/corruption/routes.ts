import type { Routes } from "../api/route";

export type CorruptionEndpoints = Record<never, never>;

export const CORRUPTION_ROUTES: Routes<CorruptionEndpoints> = {};
