import { namePath, type Route, route } from "@ceteris/runner";
import { z } from "zod";
import { type ReportFormat, writeReport } from "./write";

function reportAs(format: ReportFormat, produces: string): Route<string> {
  return route({
    summary: "A study's methods, verdicts, effects, checks, costs and examples. 409 while hidden.",
    path: namePath,
    produces,
    reply: z.string(),
    // React's renderer is loaded only when a report is asked for.
    handle: async (services, { path }) => writeReport(services, path.name, format),
  });
}

export const REPORT_ROUTES = {
  "GET /api/studies/{name}/report.html": reportAs("html", "text/html"),
  "GET /api/studies/{name}/report.md": reportAs("md", "text/markdown"),
  "GET /api/studies/{name}/report.tex": reportAs("tex", "application/x-tex"),
};
