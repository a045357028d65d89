import { branchName } from "@ceteris/experiment";
import { type CallRecord, toChatMessage } from "@ceteris/models";
import { type Database, playerOfGame, type Run } from "@ceteris/store";
import { z } from "zod";
import { type CallDetail, callDetailSchema } from "../api/replies";
import { callsQuery, gamePath } from "../api/requests";
import { type Route, route } from "../api/route";
import type { Context } from "../context";
import { gameOf, replayById, runById } from "../runs/lookup";

type Where = { step: number; seat?: string };

function callDetailOf({ place, messages, digest: _, ...call }: CallRecord): CallDetail {
  return { ...place, ...call, messages: messages.map(toChatMessage) };
}

/** A borrowed game's moves were made by the study that lent it. */
async function gameCalls(
  { database, journals }: Context,
  runId: string,
  number: number,
  where: Where,
): Promise<CallDetail[]> {
  const lender = await playerOfGame(database, runId, number);
  const lent = lender && lender !== runId ? await journals.read(lender, branchName(number), where) : [];
  const own = await journals.read(runId, branchName(number), where);
  return [...lent.filter(({ place }) => !place.path.startsWith("rewrite/")), ...own].map(callDetailOf);
}

/** The route to the calls behind a step of a game, for a kind of run that `find` looks up by name. */
export function gameCallsRoute(
  find: (database: Database, name: string) => Promise<Run>,
): Route<CallDetail[], z.output<typeof gamePath>, Where, z.ZodNever> {
  return route({
    summary: "The model calls behind one step of a game.",
    path: gamePath,
    query: callsQuery,
    reply: z.array(callDetailSchema),
    async handle(services, { path, query }) {
      const run = await find(services.database, path.name);
      return gameCalls(services, run.id, (await gameOf(services.database, run, path.game)).number, query);
    },
  });
}

/** The forked turn and all before it were made by the parent, so those calls are the parent's. */
export async function replayCalls(context: Context, id: string, where: Where): Promise<CallDetail[]> {
  const { runId, unit, arm, replicate, listenerModel, condition } = await replayById(context.database, id);
  const isShared = where.step <= unit.fork;
  const branch = branchName(unit.gameNumber, {
    unit: unit.name,
    arm,
    replicate,
    ...(!isShared && { listenerModel, condition }),
  });
  const own = (await context.journals.read(runId, branch, where)).map(callDetailOf);
  if (!isShared) return own;
  if (unit.parentReplayId) return [...(await replayCalls(context, unit.parentReplayId, where)), ...own];
  const { parentId } = await runById(context.database, runId);
  return [...(await gameCalls(context, parentId ?? runId, unit.gameNumber, where)), ...own];
}
