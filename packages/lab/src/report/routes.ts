import { studyPath } from "../api/requests";
import { type Route, type Routes, route } from "../api/route";
import type { ReportFormat } from "./index";

export type ReportEndpoints = Record<`GET /api/studies/{name}/report.${ReportFormat}`, { reply: string }>;

function reportAs(format: ReportFormat, produces: string): Route<string> {
  return route({
    summary: "A study's methods, verdicts, effects, checks, costs and examples. 409 while hidden.",
    path: studyPath,
    produces,
    // React's renderer is loaded only when a report is asked for.
    handle: async (services, { path }) => (await import("./index")).writeReport(services, path.name, format),
  });
}

export const REPORT_ROUTES: Routes<ReportEndpoints> = {
  "GET /api/studies/{name}/report.html": reportAs("html", "text/html"),
  "GET /api/studies/{name}/report.md": reportAs("md", "text/markdown"),
  "GET /api/studies/{name}/report.tex": reportAs("tex", "application/x-tex"),
};
