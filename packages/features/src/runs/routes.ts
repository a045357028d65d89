import {
  cancelRun,
  deletedRunSchema,
  deletedRuns,
  deleteRun,
  deletionOf,
  deletionSchema,
  estimateRun,
  freeName,
  kindOf,
  ofRun,
  pageOfRuns,
  pageSchema,
  paging,
  pauseRun,
  type RunState,
  resumeBody,
  resumeRun,
  route,
  runById,
  runEstimateSchema,
  runStateOf,
  runStateSchema,
  type Services,
} from "@ceteris/runner";
import { type Run, unusedSeed } from "@ceteris/store";
import { nameSchema } from "@ceteris/wording";
import { z } from "zod";

const listedRunSchema = runStateSchema.extend({
  title: z.string().describe("Its name, or for a follow-up that of the run that it was made from."),
  page: z.string().nullable().describe("Its page in the dashboard, if it has one."),
});
export type ListedRun = z.output<typeof listedRunSchema>;

async function listed(services: Services, run: Run): Promise<ListedRun> {
  const parent = run.parentId === null ? undefined : await runById(services.database, run.parentId);
  const page = kindOf(run).page?.(run, parent && kindOf(parent).page?.(parent)) ?? null;
  return { ...(await runStateOf(services, run)), title: parent ? `From ${parent.name}` : run.name, page };
}

async function after(services: Services, { id }: Run, change: Promise<unknown>): Promise<RunState> {
  await change;
  return runStateOf(services, await runById(services.database, id));
}

export const RUN_ROUTES = {
  "GET /api/runs": route({
    summary: "The runs of every kind, newest first.",
    query: paging,
    reply: pageSchema(listedRunSchema),
    handle: (services, { query }) => pageOfRuns(services.database, {}, query, (run: Run) => listed(services, run)),
  }),
  "GET /api/runs/{id}": ofRun({
    summary: "The status, progress and spend of a run of any kind.",
    reply: runStateSchema,
    handle: (services, run) => runStateOf(services, run),
  }),
  "GET /api/runs/{id}/estimate": ofRun({
    summary: "What a run takes in all, and what is left of that. It calls no model.",
    reply: runEstimateSchema,
    handle: estimateRun,
  }),
  "POST /api/runs/{id}/pause": ofRun({
    summary: "Pauses a run. Calls in flight are kept.",
    reply: runStateSchema,
    handle: (services, run) => after(services, run, pauseRun(services, run, "Paused by request.")),
  }),
  "POST /api/runs/{id}/resume": ofRun({
    summary: "Resumes a run, with another budget if given. A follow-up then has that budget to itself.",
    body: resumeBody,
    reply: runStateSchema,
    handle: (services, run, { body }) => after(services, run, resumeRun(services, run, body)),
  }),
  "POST /api/runs/{id}/cancel": ofRun({
    summary: "Ends a run early, and keeps what it has.",
    reply: runStateSchema,
    handle: (services, run) => after(services, run, cancelRun(services, run)),
  }),
  "GET /api/runs/{id}/deletion": ofRun({
    summary: "What deleting a run would take, or why it can't be deleted. It changes nothing.",
    reply: deletionSchema,
    handle: deletionOf,
  }),
  "POST /api/runs/{id}/delete": ofRun({
    summary: "Deletes a run, its follow-ups and all that only they use, for good.",
    reply: deletionSchema,
    handle: deleteRun,
  }),
  "GET /api/deleted-runs": route({
    summary: "The studies that were deleted after their effects could be seen.",
    reply: z.array(deletedRunSchema),
    handle: ({ database }) => deletedRuns(database),
  }),
  "GET /api/unused-seed": route({
    summary: "A seed that no stored study or tournament has, and a name like the given one that no run has.",
    query: z.strictObject({ name: nameSchema.default("new-run") }),
    reply: z.object({ seed: z.int(), name: z.string() }),
    handle: async ({ database }, { query }) => ({
      seed: await unusedSeed(database),
      name: await freeName(database, query.name),
    }),
  }),
};
