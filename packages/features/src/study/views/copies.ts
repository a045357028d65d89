import { countClusters, type StudySpec } from "@ceteris/experiment";
import { clustersOfRun, type Database, type Run } from "@ceteris/store";

/** How many clusters a study's games are, if that is fewer than the games. A scene is counted in clusters anyway. */
export async function copiesIn(database: Database, run: Run<StudySpec>): Promise<{ clusters?: number }> {
  const all = run.spec.scene ? [] : await clustersOfRun(database, run);
  const clusters = countClusters(all);
  return clusters < all.length ? { clusters } : {};
}

/**
 * What has ended never changes, so these counts say whether what was computed from a study is current. Games count too,
 * since one can end as a copy after its last replay has.
 */
export async function basisOf({ query }: Database, run: Run<StudySpec>): Promise<string> {
  const counts = await query(
    `SELECT (SELECT ARRAY[count(*) FILTER (WHERE status = 'done'), count(*) FILTER (WHERE status = 'failed')]
       FROM replays WHERE run_id = $1 AND status <> 'waiting') AS replays,
     (SELECT ARRAY[count(*) FILTER (WHERE status = 'done'), count(*) FILTER (WHERE status = 'failed')]
       FROM tasks WHERE run_id = $1) AS tasks,
     (SELECT ARRAY[count(*), count(*) FILTER (WHERE e.status = 'done' OR g.result IS NOT NULL)]
       FROM run_games e JOIN games g ON g.id = e.game_id WHERE e.run_id = $1 AND $2) AS games`,
    [run.id, !run.spec.scene],
  );
  return JSON.stringify(counts);
}
