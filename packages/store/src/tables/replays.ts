import { graft, retold, type Segment, type Transcript } from "@ceteris/engine";
import type { Assignment, ConditionId, Replayed } from "@ceteris/experiment";
import { batchedRead } from "../database/batched";
import type { Database } from "../database/open";
import type { RunJob } from "../queue/jobs";
import { guardedUpdate } from "./guarded";
import { transcriptRows } from "./transcript-rows";
import type { JobStatus, StoredUnit } from "./units";

const TRIES = 3;
/** No call waits for a replay to be saved, and its own calls are in the journal already. */
const LINGER_MS = 50;

export interface StoredReplay extends Assignment, ConditionId {
  id: string;
  runId: string;
  status: JobStatus;
  error: string | null;
  calls: number;
  outcomes: Replayed["outcomes"] | null;
  unit: StoredUnit;
}

const SELECT = `SELECT r.id, r.run_id AS "runId", r.arm, r.replicate, r.listener AS "listenerModel", r.condition, r.status, r.error, r.calls, r.outcomes,
  json_build_object('id', u.id, 'gameId', u.game_id, 'gameNumber', u.game_number, 'parentReplayId', u.parent_replay_id,
    'name', u.name, 'round', u.round, 'speaker', u.speaker, 'role', u.role, 'camp', u.camp, 'fork', u.fork,
    'leftOut', u.left_out, 'reasons', u.reasons, 'faces', u.faces) AS unit
  FROM replays r JOIN units u ON u.id = r.unit_id`;

/** The replays that share a job with the replay `id`: one for each condition. */
function groupOf(id: string): string {
  return `(unit_id, arm, replicate) = (SELECT unit_id, arm, replicate FROM replays WHERE id = ${id})`;
}

const readGroup = batchedRead<{ id: string }, StoredReplay>(
  { id: "uuid" },
  `${SELECT} WHERE ${groupOf("given.id")} ORDER BY r.listener COLLATE "C", r.condition COLLATE "C"`,
);

export async function findReplay({ query }: Database, id: string): Promise<StoredReplay | undefined> {
  return (await query<StoredReplay>(`${SELECT} WHERE r.id = $1`, [id]))[0];
}

export function replaysOfJob({ query }: Database, id: string): Promise<StoredReplay[]> {
  return readGroup(query, { id });
}

/** A replay from the start of its game; null until it is done. */
export async function loadReplay(
  { query }: Database,
  replay: StoredReplay,
  parent: Transcript,
): Promise<Transcript | null> {
  const [segment] = await query<Segment>(
    "SELECT steps, events, probes, result FROM replay_transcripts WHERE replay_id = $1",
    [replay.id],
  );
  if (!segment) return null;
  // Where a wording is a trait, the words before the fork were rewritten too.
  const words = await query<{ statement: string; delivered: string }>(
    "SELECT statement, delivered FROM rewrites WHERE replay_id = $1",
    [replay.id],
  );
  return graft(
    retold(parent, new Map(words.map(({ statement, delivered }) => [statement, delivered]))),
    // A condition's fields may change a scene's earlier turns, which the replay then keeps too.
    Math.min(replay.unit.fork, segment.events[0]?.position ?? replay.unit.fork),
    segment,
  );
}

/** The segments of a run's finished replays. Meant for a small run. */
export function loadSegments(
  { query }: Database,
  runId: string,
): Promise<(Segment & Pick<StoredReplay, "arm" | "outcomes">)[]> {
  return query(
    `SELECT r.arm, r.outcomes, t.steps, t.events, t.probes, t.result
     FROM replays r JOIN replay_transcripts t ON t.replay_id = r.id WHERE r.run_id = $1`,
    [runId],
  );
}

const endReplay = guardedUpdate(
  "replays",
  `status = 'done', outcomes = given.outcomes, calls = given.calls, invalid_answers = given.invalid_answers,
   rewrites = given.rewrites, fallbacks = given.fallbacks, forked_fallbacks = given.forked_fallbacks`,
  "stored.id = given.id AND stored.status <> 'done'",
  LINGER_MS,
);

export async function saveReplay(
  { query }: Database,
  replay: StoredReplay,
  { segment, rewrites, outcomes }: Replayed,
  totals: { calls: number; invalidAnswers: number },
): Promise<void> {
  const { id, runId, arm } = replay;
  const fallbacks = rewrites.filter(({ verdict }) => verdict === "fallback");
  const forked = fallbacks.filter((rewrite) => rewrite.forked);
  await endReplay(query, {
    given: {
      id,
      outcomes,
      calls: totals.calls,
      invalid_answers: totals.invalidAnswers,
      rewrites: rewrites.length,
      fallbacks: fallbacks.length,
      forked_fallbacks: forked.length,
    },
    rows: {
      replay_transcripts: [{ replay_id: id, ...segment }],
      ...transcriptRows(id, segment),
      rewrites: rewrites.map(({ assignedCondition, deliveredCondition, tokensChanged, ...same }) => ({
        replay_id: id,
        run_id: runId,
        arm,
        ...same,
        assigned_condition: assignedCondition,
        delivered_condition: deliveredCondition,
        tokens_changed: tokensChanged,
      })),
    },
  });
}

/** Notes a job's failure. Every third one sets it aside, until the run is resumed. */
export async function recordFailure({ query }: Database, job: RunJob, error: string): Promise<void> {
  const set = `SET failures = failures + 1, error = $2, status = CASE WHEN (failures + 1) % ${TRIES} = 0 THEN 'failed' ELSE 'waiting' END`;
  const message = error.slice(0, 2000).replaceAll("\0", "");
  if (job.kind === "replay")
    await query(`UPDATE replays ${set} WHERE ${groupOf("$1")} AND status = 'waiting'`, [job.replayId, message]);
  else
    await query(
      `UPDATE ${job.kind === "task" ? "tasks" : "run_games"} ${set} WHERE run_id = $1 AND number = $3 AND status = 'waiting'`,
      [job.runId, message, job.number],
    );
}
