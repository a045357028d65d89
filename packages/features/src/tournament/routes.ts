import { estimateSchema } from "@ceteris/experiment";
import {
  gameCallsRoute,
  gamePath,
  launchQuery,
  namePath,
  optionalBudget,
  pageOfRuns,
  pageSchema,
  paging,
  route,
  routesBelow,
} from "@ceteris/runner";
import { z } from "zod";
import { checkTournament } from "./check";
import { tournamentEstimate } from "./estimate";
import { gameDetailOf, gamesOf, tournamentGameDetailSchema, tournamentGameSchema } from "./games";
import { launchTournament, type Tournament, tournamentNamed } from "./launch";
import { resultOf, summaryOf, tournamentResultSchema, tournamentSummarySchema } from "./results";
import { lineUpSchema, tournamentSchema } from "./spec";

const ofTournament = routesBelow(namePath, (database, { name }) => tournamentNamed(database, name));

export const TOURNAMENTS_ROUTES = {
  "POST /api/drafts/tournament": route({
    summary: "Checks a tournament, and gives its line-ups and an estimate. It calls no model.",
    body: tournamentSchema,
    reply: z.object({
      sides: z.array(z.string()),
      lineUps: z.array(lineUpSchema),
      judge: z.string().optional(),
      estimate: estimateSchema,
    }),
    async handle(_, { body, signal }) {
      const spec = checkTournament(body);
      const estimate = await tournamentEstimate.inThread([spec], signal);
      return { sides: spec.sides, lineUps: spec.lineUps, judge: spec.judge, estimate };
    },
  }),
  "GET /api/tournaments": route({
    summary: "The tournaments, newest first.",
    query: paging,
    reply: pageSchema(tournamentSummarySchema),
    handle: (services, { query }) =>
      pageOfRuns(services.database, { kind: "tournament" }, query, (run: Tournament) => summaryOf(services, run)),
  }),
  "POST /api/tournaments": route({
    summary: "Starts a tournament. A known name resumes it, or with more deals extends it.",
    query: launchQuery,
    body: tournamentSchema.extend(optionalBudget),
    reply: tournamentSummarySchema,
    async handle(services, { query, body }) {
      const how = { mustBeNew: query.new, liftsBudget: body.budgetUsd === null };
      return summaryOf(services, await launchTournament(services, checkTournament(body), how));
    },
  }),
  "GET /api/tournaments/{name}": ofTournament({
    summary: "A tournament's state, its win rates or scores, and their paired differences.",
    reply: tournamentResultSchema,
    handle: resultOf,
  }),
  "GET /api/tournaments/{name}/games": ofTournament({
    summary: "A tournament's games, each with its deal and line-up.",
    query: paging,
    reply: pageSchema(tournamentGameSchema),
    handle: ({ database }, run, { query }) => gamesOf(database, run, query),
  }),
  "GET /api/tournaments/{name}/games/{game}": route({
    summary: "The transcript of a tournament's game.",
    path: gamePath,
    reply: tournamentGameDetailSchema,
    handle: async ({ database }, { path }) =>
      gameDetailOf(database, await tournamentNamed(database, path.name), path.game),
  }),
  "GET /api/tournaments/{name}/games/{game}/calls": gameCallsRoute(tournamentNamed),
};
