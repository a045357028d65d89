import { graft, type OutcomeInput, type Segment, type Transcript } from "@ceteris/engine";
import { allLost, lossesIn, type OutcomeRow, type StudySpec } from "@ceteris/experiment";
import { LRUCache } from "lru-cache";
import { batchedRead } from "../database/batched";
import type { Database } from "../database/open";
import { loadGame } from "./games";

/** A row as it is stored. `lossy` names the replay if it may have lost answers, and a failed one has no outcomes. */
export type StoredRow = Omit<OutcomeRow, "outcomes"> & {
  outcomes: OutcomeRow["outcomes"] | null;
  lossy: string | null;
};

type Played = Segment & Pick<OutcomeInput, "round" | "fork" | "speaker"> & { gameId: string };

const readPlayed = batchedRead<{ id: string }, Played>(
  { id: "uuid" },
  `SELECT t.steps, t.events, t.probes, t.result, u.round, u.fork, u.speaker, u.game_id AS "gameId"
   FROM replay_transcripts t JOIN replays r ON r.id = t.replay_id JOIN units u ON u.id = r.unit_id WHERE t.replay_id = given.id`,
);

/** Finished replays never change, and a running study's rows are read again and again. */
const known = new LRUCache<string, Pick<OutcomeRow, "outcomes" | "lost">>({ max: 100_000 });
/** Bounds the transcripts that are in memory at once. */
const AT_ONCE = 200;

/** Says of each row what it lost. That is worked out from the transcripts, so it holds for a study of any age. */
export async function withLosses(database: Database, spec: StudySpec, stored: StoredRow[]): Promise<OutcomeRow[]> {
  const games = new LRUCache<string, Transcript>({ max: AT_ONCE, fetchMethod: (id) => loadGame(database, id) });

  async function load(id: string): Promise<OutcomeInput> {
    const [played] = await readPlayed(database.query, { id });
    const { round, fork, speaker, gameId, ...segment } = played as Played;
    const baseline = await games.forceFetch(gameId);
    return { replay: graft(baseline, fork, segment), baseline, round, fork, speaker };
  }

  async function rowOf({ lossy, outcomes, ...row }: StoredRow): Promise<OutcomeRow> {
    if (!outcomes) return { ...row, ...allLost(spec) };
    if (!lossy) return { ...row, outcomes: { lost_answers: 0, ...outcomes } };
    const losses = known.get(lossy) ?? (await lossesIn(spec, outcomes, () => load(lossy)));
    known.set(lossy, losses);
    return { ...row, ...losses };
  }

  const rows: OutcomeRow[] = [];
  for (let at = 0; at < stored.length; at += AT_ONCE)
    rows.push(...(await Promise.all(stored.slice(at, at + AT_ONCE).map(rowOf))));
  return rows;
}
