import { countClusters, type StudySpec } from "@ceteris/experiment";
import { clustersOfRun, type Database, type Run } from "@ceteris/store";

/** How many clusters a study's games are, if that is fewer than the games. A scene is counted in clusters anyway. */
export async function copiesIn(database: Database, run: Run<StudySpec>): Promise<{ clusters?: number }> {
  const all = run.spec.scene ? [] : await clustersOfRun(database, run);
  const clusters = countClusters(all);
  return clusters < all.length ? { clusters } : {};
}

/** Ended replays never change, but a game can end as a copy after its last replay has. So results go by both counts, and by the manipulation check's tasks. */
export async function basisOf(database: Database, run: Run<StudySpec>): Promise<string> {
  const { clusters } = await copiesIn(database, run);
  const tasks = await database.prisma.task.groupBy({
    by: ["status"],
    where: { runId: run.id, status: { not: "waiting" } },
    _count: true,
    orderBy: { status: "asc" },
  });
  return [
    await countEndedReplays(database, run.id),
    ...(clusters ? [`${clusters} clusters`] : []),
    ...tasks.map(({ status, _count }) => `${_count} tasks ${status}`),
  ].join(", ");
}

/** Finished replays never change, so their count says whether what was computed from them is current. */
async function countEndedReplays({ query }: Database, runId: string): Promise<string> {
  const [found] = await query<{ done: number; failed: number }>(
    `SELECT count(*) FILTER (WHERE status = 'done')::int AS done, count(*) FILTER (WHERE status = 'failed')::int AS failed
     FROM replays WHERE run_id = $1 AND status <> 'waiting'`,
    [runId],
  );
  return `${found?.done} done, ${found?.failed} failed`;
}
