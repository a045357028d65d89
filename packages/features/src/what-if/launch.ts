import { randomInt, randomUUID } from "node:crypto";
import type { Transcript } from "@ceteris/engine";
import {
  type Askers,
  agentFor,
  branchName,
  type CallEstimate,
  CONTROL,
  castOf,
  checkPlay,
  EDITED,
  editIntervention,
  editSchema,
  estimateCalls,
  planWhatIf,
  gameOf as playedIn,
  playReplay,
  type Replayed,
  type StudySpec,
  stagedCast,
  stagedDeal,
  type WhatIfSpec,
} from "@ceteris/experiment";
import { InputError, nowhere, parseInput, quote, refuse } from "@ceteris/input";
import type { Asker } from "@ceteris/models";
import {
  againstBudget,
  budgetUnder,
  type Context,
  callsUnder,
  checkPlayable,
  ensureRun,
  type FollowUpEstimate,
  gameOf,
  ownsReplay,
  parentOf,
  type RunKind,
  replayById,
  replayPerformer,
  runById,
  runOfKind,
  stagingBehind,
} from "@ceteris/runner";
import { type Database, type Run, type RunSpec, type StoredReplay, unitRows } from "@ceteris/store";
import type { z } from "zod";
import type { whatIfBody } from "./requests";

/** Who played the transcript that is edited. */
async function playersOf(
  database: Database,
  study: Run<StudySpec>,
  parent?: StoredReplay,
): Promise<WhatIfSpec["models"]> {
  const run = parent ? ((await runById(database, parent.runId)) as Run<StudySpec | WhatIfSpec>) : study;
  const { player, judge, seats, roles } = run.spec.models;
  const judged = (run.spec.scene || playedIn(run.spec).scores) && { judge };
  if (!parent?.listenerModel) return { player, seats, roles, ...judged };
  const { speaker: seat, role, camp } = parent.unit;
  return { player: parent.listenerModel, seats: { [seat]: castOf(run.spec)({ seat, role, camp }).model }, ...judged };
}

type Request = z.output<typeof whatIfBody>;

interface Prepared {
  spec: WhatIfSpec;
  unit: ReturnType<typeof planWhatIf>["unit"];
  gameId: string;
  /** The transcript that is edited. */
  edited: Transcript;
}

async function planFor(database: Database, study: Run<StudySpec>, request: Request): Promise<Prepared> {
  const { game: number, replay: parentReplayId = null, statement, text, replicates } = request;
  const { gameId } = await gameOf(database, study, number);
  const parent = parentReplayId === null ? undefined : await replayById(database, parentReplayId);
  if (parent && parent.unit.gameId !== gameId) {
    throw new InputError(`replay: it is not a replay of game ${number} of ${quote(study.name)}.`);
  }
  const edited = await parentOf(database, { gameId, parentReplayId });
  const { unit, index, original } = planWhatIf(edited, statement, replicates, study.spec);

  const { game, options, style, temperature, maxTokens, scene, recorded, read } = study.spec;
  const spec: WhatIfSpec = {
    game,
    options,
    style,
    temperature,
    maxTokens,
    games: 0,
    // Its replays are dealt by the study, so the one item is only for the record.
    ...(scene && { scene: { ...scene, items: scene.items.slice(number - 1, number) }, read }),
    ...(recorded && { recorded: { items: recorded.items.slice(number - 1, number) }, replay: "probe", read }),
    seed: randomInt(2 ** 31),
    ...callsUnder(study, await playersOf(database, study, parent)),
    ...budgetUnder(study, request.budgetUsd),
    edit: { study: study.name, game: number, replay: parentReplayId, statement, index, original, text, replicates },
  };
  checkPlayable(study);
  return { spec, unit, gameId, edited };
}

/** One replay of a what-if, with the edit or as a control. */
async function playWhatIf(
  database: Database,
  study: Run<StudySpec>,
  spec: WhatIfSpec,
  unit: Parameters<typeof playReplay>[2],
  arm: string,
  edited: Transcript,
  asker: Asker,
): Promise<Replayed> {
  const staging = await stagingBehind(database, study.spec, edited.seats, spec.edit.replay);
  const deal = stagedDeal(study.spec, spec.edit.game, edited.seats, staging);
  const cast = stagedCast(castOf(spec), spec, edited.seats, staging);
  const intervention = arm === EDITED ? editIntervention(spec.edit, unit.fork) : undefined;
  return playReplay(deal, edited, unit, agentFor(spec, deal, asker, cast), intervention, spec);
}

function estimateEdit(
  database: Database,
  study: Run<StudySpec>,
  { spec, unit, edited }: Omit<Prepared, "gameId">,
): Promise<CallEstimate> {
  const playBoth = (askers: Askers): Promise<unknown> =>
    Promise.all([EDITED, CONTROL].map((arm) => playWhatIf(database, study, spec, unit, arm, edited, askers(arm))));
  return estimateCalls({ ...spec, seed: study.spec.seed }, playBoth, spec.edit.replicates);
}

export async function estimateWhatIf(
  { database }: Context,
  study: Run<StudySpec>,
  request: Request,
): Promise<FollowUpEstimate> {
  const planned = await planFor(database, study, request);
  return againstBudget(study, planned.spec, await estimateEdit(database, study, planned));
}

/** Replays one hand-made edit beside as many controls, with the study's own players. */
export async function launchWhatIf(context: Context, study: Run<StudySpec>, request: Request): Promise<Run> {
  const { spec, unit, gameId } = await planFor(context.database, study, request);
  const { game: number, replay: parentReplayId, text, original } = spec.edit;
  if (text === original) refuse(nowhere, ["text"], "it is what was said already. Change something.");
  const id = randomUUID();
  const { units, replays } = unitRows({ runId: id, gameId, number, parentReplayId }, [unit]);
  const launch = { id, name: `what-if:${id}`, kind: WHAT_IF.name, parentId: study.id, spec };
  return ensureRun(context, launch, () => ({ units, replays }));
}

export const WHAT_IF: RunKind<WhatIfSpec> = {
  name: "what-if",
  noun: "what-if",
  needsParent: true,
  page: ({ id }) => `/what-ifs/${id}`,
  fixedSettings: "inherited",
  needs: ({ spec }, other, { database }) => ownsReplay(database, other, spec.edit.replay),
  async estimate({ database }, { spec, parentId }) {
    const study = await runById<StudySpec>(database, parentId as string);
    const { game, replay, statement, text, replicates } = spec.edit;
    const planned = await planFor(database, study, { game, replay: replay ?? undefined, statement, text, replicates });
    return estimateEdit(database, study, planned);
  },
  readSpec: ({ edit, sharesBudget, ...settings }: WhatIfSpec & RunSpec) => ({
    ...checkPlay({ ...settings, games: 1 }),
    games: 0,
    ...(sharesBudget === true && { sharesBudget }),
    edit: parseInput(editSchema, edit, undefined, ["edit"]),
  }),
  renamed: (spec, study) => ({ ...spec, edit: { ...spec.edit, study } }),
  perform: (session) => ({
    replay: replayPerformer(session, ([{ unit, arm, replicate }], edited, askers) => {
      const { spec, parentId } = session.run;
      const asker = askers(branchName(unit.gameNumber, { unit: unit.name, arm, replicate }));
      const study = runById<StudySpec>(session.context.database, parentId as string);
      return [study.then((found) => playWhatIf(session.context.database, found, spec, unit, arm, edited, asker))];
    }),
  }),
};

export function whatIfById(database: Database, id: string): Promise<Run<WhatIfSpec>> {
  return runOfKind(database, { kind: WHAT_IF.name, id }, `what-if ${id}`);
}
