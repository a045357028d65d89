import type { Routes } from "../api/route";

export type ReportEndpoints = Record<never, never>;

export const REPORT_ROUTES: Routes<ReportEndpoints> = {};
