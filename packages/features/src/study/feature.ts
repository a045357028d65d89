import type { Feature } from "@ceteris/runner";
import { addAnalyze } from "./commands/analyze";
import { addPreregister, addReport } from "./commands/report";
import { addRun } from "./commands/run";
import { FORM_ROUTES } from "./form-routes";
import { PREVIEW, STUDY } from "./kinds";
import { REPORT_ROUTES } from "./report/routes";
import { STUDY_ROUTES } from "./routes";
import { refreshEffects } from "./views/stored-effects";

export const feature = {
  kinds: [STUDY, PREVIEW],
  routes: { ...FORM_ROUTES, ...STUDY_ROUTES, ...REPORT_ROUTES },
  commands: { design: [addPreregister], run: [addRun], results: [addReport, addAnalyze] },
  refreshTables: refreshEffects,
} satisfies Feature;
