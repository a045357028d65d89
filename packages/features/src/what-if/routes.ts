import type { WhatIfSpec } from "@ceteris/experiment";
import { ofStudy } from "@ceteris/features/study";
import { followUpEstimateSchema, idPath, pageOfRuns, pageSchema, paging, route, type Services } from "@ceteris/runner";
import type { Run } from "@ceteris/store";
import { estimateWhatIf, launchWhatIf, whatIfById } from "./launch";
import { type WhatIfDetail, whatIfDetailSchema, whatIfSummarySchema } from "./replies";
import { whatIfBody } from "./requests";
import { whatIfDetailOf, whatIfSummaryOf } from "./views";

function whatIfNow({ database, scheduler }: Services, run: Run): Promise<WhatIfDetail> {
  scheduler.join(run);
  return whatIfDetailOf(database, run as Run<WhatIfSpec>, scheduler.activity(run.id));
}

export const WHAT_IF_ROUTES = {
  "GET /api/studies/{name}/what-ifs": ofStudy({
    summary: "The what-ifs made from a study.",
    query: paging,
    reply: pageSchema(whatIfSummarySchema),
    handle: ({ database }, study, { query }) =>
      pageOfRuns(database, { kind: "what-if", parentId: study.id }, query, whatIfSummaryOf),
  }),
  "POST /api/studies/{name}/what-ifs": ofStudy({
    summary: "Replays one edited utterance beside as many controls.",
    body: whatIfBody,
    reply: whatIfDetailSchema,
    handle: async (services, study, { body }) => whatIfNow(services, await launchWhatIf(services, study, body)),
  }),
  "POST /api/studies/{name}/what-ifs/estimate": ofStudy({
    summary: "What a what-if would cost. It calls no model.",
    body: whatIfBody,
    reply: followUpEstimateSchema,
    handle: (services, study, { body }) => estimateWhatIf(services, study, body),
  }),
  "GET /api/what-ifs/{id}": route({
    summary: "How an edit shifted votes and trust.",
    path: idPath,
    reply: whatIfDetailSchema,
    handle: async (services, { path }) => whatIfNow(services, await whatIfById(services.database, path.id)),
  }),
};
