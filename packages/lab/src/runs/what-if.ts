import { randomInt, randomUUID } from "node:crypto";
import { InputError } from "@ceteris/models";
import { createRun, type Run, type RunOf, unitRows } from "@ceteris/store/tables";
import { planWhatIf, quote, type WhatIfSpec } from "@ceteris/study";
import type { z } from "zod";
import type { whatIfBody } from "../api/requests";
import type { Context } from "../context";
import { gameOf, parentOf, replayById, runById } from "./lookup";
import { checkReady, checkResumable, usesSimulation, versionsOf } from "./readiness";

/** Replays one hand-made edit beside as many controls, with the study's own players. */
export async function launchWhatIf(
  context: Context,
  study: RunOf<"study">,
  request: z.output<typeof whatIfBody>,
): Promise<Run> {
  const { database } = context;
  const { game: number, replay: parentReplayId = null, statement, text, replicates } = request;
  const { gameId } = await gameOf(database, study, number);
  if (parentReplayId && (await replayById(database, parentReplayId)).unit.gameId !== gameId) {
    throw new InputError(`replay: it is not a replay of game ${number} of ${quote(study.name)}.`);
  }
  const { unit, index, original } = planWhatIf(
    await parentOf(database, { gameId, parentReplayId }),
    statement,
    replicates,
  );
  if (text === original) throw new InputError("text: it is what was said already. Change something.");

  const { game, options, style, temperature, maxTokens, concurrency, prices, models, budgetUsd } = study.spec;
  const spec: WhatIfSpec = {
    game,
    options,
    style,
    temperature,
    maxTokens,
    concurrency,
    prices,
    games: 0,
    seed: randomInt(2 ** 31),
    models: { player: models.player },
    budgetUsd: request.budgetUsd === undefined ? budgetUsd : request.budgetUsd,
    edit: { study: study.name, game: number, replay: parentReplayId, statement, index, original, text, replicates },
  };
  checkResumable(study);
  await checkReady(context, spec);
  const id = randomUUID();
  await createRun(
    database,
    {
      id,
      name: `what-if:${id}`,
      kind: "what-if",
      parentId: study.id,
      spec,
      status: "running",
      simulated: usesSimulation(spec),
      versions: versionsOf(spec),
    },
    unitRows({ runId: id, gameId, number, parentReplayId }, [unit]),
  );
  return runById(database, id);
}
