import { outcomeInfoSchema } from "@ceteris/engine";
import {
  manipulationSchema,
  measuredIn,
  type StudySpec,
  sensitivitySchema,
  studySchema,
  studySpecSchema,
} from "@ceteris/experiment";
import {
  callDetailSchema,
  callsQuery,
  cancelRun,
  gameCallsRoute,
  gamePath,
  idPath,
  launchQuery,
  noteLook,
  optionalBudget,
  pageOf,
  pageOfRuns,
  pageSchema,
  paging,
  pauseRun,
  replayCalls,
  resumeBody,
  resumeRun,
  route,
  type Services,
  windowOf,
} from "@ceteris/runner";
import { type Run, searchRewrites, storedRewriteSchema, tallyRun } from "@ceteris/store";
import { z } from "zod";
import { launchStudy } from "./launch";
import { ofStudy, studyNamed } from "./lookup";
import { manipulationCheck } from "./manipulation-check";
import type { StudyResult } from "./replies";
import * as reply from "./replies";
import * as request from "./requests";
import { effectByGame, effectByUnit, effectSensitivity, findingsOf } from "./views/effects";
import { gameDetailOf, gamesOf } from "./views/games";
import { replayDetailOf } from "./views/replays";
import { isHidden, outcomesFileOf } from "./views/results";
import { checksOf, resultOf, summaryOf } from "./views/study";

/** The study as it stands after a change, with this process at work on it if it is running. */
async function studyAfter(
  { database, scheduler }: Services,
  name: string,
  change?: Promise<unknown>,
): Promise<StudyResult> {
  await change;
  const study = await studyNamed(database, name);
  scheduler.join(study);
  return resultOf(database, study, scheduler.activity(study.id));
}

export const STUDY_ROUTES = {
  "GET /api/studies": route({
    summary: "The studies, newest first.",
    query: request.studiesQuery,
    reply: pageSchema(reply.studySummarySchema),
    handle: ({ database, scheduler }, { query }) =>
      pageOfRuns(database, { kind: "study", archived: query.archived }, query, async (run: Run<StudySpec>) =>
        summaryOf(run, await tallyRun(database, run.id), scheduler.activity(run.id)),
      ),
  }),
  "POST /api/studies": route({
    summary: "Starts a study. A known name resumes or extends it, unless it was cancelled.",
    query: launchQuery,
    body: studySchema.extend(optionalBudget),
    bodyBytes: request.STUDY_BYTES,
    reply: reply.studyResultSchema,
    handle: (services, { query, body }) => studyAfter(services, body.name, launchStudy(services, body, query.new)),
  }),
  "GET /api/studies/{name}/spec": ofStudy({
    summary: "A study's settings with every default filled in, and with a scene's items.",
    reply: studySpecSchema,
    handle: async (_, { spec }) => spec,
  }),
  "GET /api/studies/{name}/measured": ofStudy({
    summary: "The outcomes that a study measures, with their meanings.",
    reply: z.array(outcomeInfoSchema),
    handle: async (_, { spec }) => measuredIn(spec),
  }),
  "GET /api/studies/{name}": ofStudy({
    summary: "A study's state and, once it has ended, its effects.",
    reply: reply.studyResultSchema,
    handle: ({ database, scheduler }, study) => resultOf(database, study, scheduler.activity(study.id)),
  }),
  "POST /api/studies/{name}/pause": ofStudy({
    summary: "Pauses a study. Calls in flight are kept.",
    reply: reply.studyResultSchema,
    handle: (services, study) => studyAfter(services, study.name, pauseRun(services, study, "Paused by request.")),
  }),
  "POST /api/studies/{name}/resume": ofStudy({
    summary: "Resumes a study, with more games or another budget if given.",
    body: resumeBody,
    reply: reply.studyResultSchema,
    handle: (services, study, { body }) => studyAfter(services, study.name, resumeRun(services, study, body)),
  }),
  "POST /api/studies/{name}/cancel": ofStudy({
    summary: "Ends a study early, and shows what it has.",
    reply: reply.studyResultSchema,
    handle: (services, study) => studyAfter(services, study.name, cancelRun(services, study)),
  }),
  "POST /api/studies/{name}/archive": ofStudy({
    summary: "Moves a study into or out of the archive.",
    body: request.archiveBody,
    reply: reply.studyResultSchema,
    handle: (services, study, { body }) =>
      studyAfter(services, study.name, services.database.prisma.run.update({ where: { id: study.id }, data: body })),
  }),
  "POST /api/studies/{name}/looks": ofStudy({
    summary: "Shows an unfinished study's effects, and records the look.",
    reply: reply.studyResultSchema,
    handle: (services, study) =>
      studyAfter(services, study.name, isHidden(study) ? noteLook(services, study, "looked") : undefined),
  }),
  "GET /api/studies/{name}/findings": ofStudy({
    summary: "Effects, with a sentence for each contrast. 409 while hidden.",
    query: request.unitFilter,
    reply: reply.findingsSchema,
    handle: ({ database }, study, { query }) => findingsOf(database, study, query),
  }),
  "GET /api/studies/{name}/checks": ofStudy({
    summary: "Fallbacks, invalid answers, missing outcomes and failures, by arm.",
    reply: z.array(reply.armCheckSchema),
    handle: ({ database }, study) => checksOf(database, study),
  }),
  "GET /api/studies/{name}/outcomes.csv": ofStudy({
    summary: "One row for each replay. Before the study's end, this is recorded as a look.",
    produces: "text/csv",
    reply: z.string(),
    handle: outcomesFileOf,
  }),
  "GET /api/studies/{name}/by-game": ofStudy({
    summary: "One effect, game by game, or in a scene cluster by cluster. 409 while hidden.",
    query: request.effectQuery,
    reply: z.array(reply.gameDifferenceSchema),
    handle: ({ database }, study, { query }) => effectByGame(database, study, query),
  }),
  "GET /api/studies/{name}/sensitivity": ofStudy({
    summary: "One effect, computed in other ways and by subgroup. 409 while hidden.",
    query: request.effectQuery,
    reply: sensitivitySchema,
    handle: ({ database }, study, { query }) => effectSensitivity(database, study, query),
  }),
  "GET /api/studies/{name}/by-unit": ofStudy({
    summary: "One effect, unit by unit. 409 while hidden.",
    query: request.unitsQuery,
    reply: reply.unitDifferencesSchema,
    handle: ({ database }, study, { query }) => effectByUnit(database, study, query),
  }),
  "GET /api/studies/{name}/games": ofStudy({
    summary: "A study's baseline games, or a scene's items.",
    query: paging,
    reply: pageSchema(reply.gameSummarySchema),
    handle: ({ database }, study, { query }) => gamesOf(database, study, query),
  }),
  "GET /api/studies/{name}/games/{game}": route({
    summary: "A baseline's transcript, with its checkpoints and their replays.",
    path: gamePath,
    reply: reply.gameDetailSchema,
    handle: async ({ database }, { path }) => gameDetailOf(database, await studyNamed(database, path.name), path.game),
  }),
  "GET /api/studies/{name}/games/{game}/calls": gameCallsRoute(studyNamed),
  "GET /api/studies/{name}/rewrites": ofStudy({
    summary: "A study's rewrites, with each attempt.",
    query: request.rewritesQuery,
    reply: pageSchema(storedRewriteSchema).extend({ predicates: z.array(z.string()) }),
    async handle({ database }, study, { query }) {
      const { items, total, predicates } = await searchRewrites(database, study, query, windowOf(query));
      return { ...pageOf(items, total, query), predicates };
    },
  }),
  "GET /api/studies/{name}/manipulation": ofStudy({
    summary: "For each arm, how the delivered words differ from the originals, and whether that is as intended.",
    reply: z.array(manipulationSchema),
    handle: ({ database }, study) => manipulationCheck(database, study),
  }),
  "GET /api/replays/{id}": route({
    summary: "A replay beside its baseline, with its rewrites and outcomes.",
    path: idPath,
    reply: reply.replayDetailSchema,
    handle: ({ database }, { path }) => replayDetailOf(database, path.id),
  }),
  "GET /api/replays/{id}/calls": route({
    summary: "The model calls behind one step of a replay.",
    path: idPath,
    query: callsQuery,
    reply: z.array(callDetailSchema),
    handle: (services, { path, query }) => replayCalls(services, path.id, query),
  }),
};
