import type { Routes } from "../api/route";

export type ValidationEndpoints = Record<never, never>;

export const VALIDATION_ROUTES: Routes<ValidationEndpoints> = {};
