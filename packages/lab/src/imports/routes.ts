import type { Routes } from "../api/route";

export type ImportsEndpoints = Record<never, never>;

export const IMPORTS_ROUTES: Routes<ImportsEndpoints> = {};
