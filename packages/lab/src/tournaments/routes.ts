import type { Routes } from "../api/route";

export type TournamentsEndpoints = Record<never, never>;

export const TOURNAMENTS_ROUTES: Routes<TournamentsEndpoints> = {};
