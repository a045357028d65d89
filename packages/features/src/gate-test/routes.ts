import { ofStudy } from "@ceteris/features/study";
import { followUpEstimateSchema, pageOfRuns, pageSchema, paging } from "@ceteris/runner";
import type { Run } from "@ceteris/store";
import { planCorruption } from "./launch";
import { corruptionReportOf, corruptionReportSchema } from "./report";
import { corruptionSchema } from "./settings";

export const CORRUPTION_ROUTES = {
  "GET /api/studies/{name}/corruption-tests": ofStudy({
    summary: "A study's corruption tests with their scores, the newest first.",
    query: paging,
    reply: pageSchema(corruptionReportSchema),
    handle: (services, study, { query }) =>
      pageOfRuns(services.database, { kind: "corruption", parentId: study.id }, query, (run: Run) =>
        corruptionReportOf(services, study, run),
      ),
  }),
  "POST /api/studies/{name}/corruption-tests": ofStudy({
    summary: "Scores a gate on broken and faithful rewrites built from the study's utterances. It makes paid calls.",
    body: corruptionSchema,
    reply: corruptionReportSchema,
    async handle(services, study, { body }) {
      const { launch } = await planCorruption(services, study, body);
      return corruptionReportOf(services, study, await launch());
    },
  }),
  "POST /api/studies/{name}/corruption-tests/estimate": ofStudy({
    summary: "What a corruption test would cost. It calls no model.",
    body: corruptionSchema,
    reply: followUpEstimateSchema,
    handle: async (services, study, { body }) => (await planCorruption(services, study, body)).estimate(),
  }),
};
