import { basename } from "node:path";
import { setImmediate } from "node:timers/promises";
import {
  type ArmRewrite,
  type CheckTask,
  checkTasksOf,
  type Manipulation,
  manipulationOf,
  nounsOf,
  type StudySpec,
} from "@ceteris/experiment";
import { VERSION } from "@ceteris/runner";
import { clustersOfRun, type Database, loadTasks, type Run } from "@ceteris/store";
import { aimsOf, type Compared } from "@ceteris/wording/judges";
import { LRUCache } from "lru-cache";
import { basisOf, copiesIn } from "./views/copies";

/** The build names this file by a hash of its code and of all that it imports, so a mended measure is taken afresh. */
const CODE = `${VERSION} ${basename(import.meta.filename)}`;

/** Rewrites and the judge's answers never change once stored, so their counts say whether a check is current. */
const checks = new LRUCache<string, Promise<Manipulation[]>>({ max: 32 });

async function rewritesOf(database: Database, study: Run<StudySpec>): Promise<ArmRewrite[]> {
  // Every condition of a unit stores the rewrite that they all heard, and it counts once. Diversity and the judge's
  // sample depend on the order of the texts, so the order depends on neither the jobs' nor the server's locale.
  const rewrites = await database.query<ArmRewrite>(
    `SELECT game, arm, condition, original, delivered, verdict FROM (
       SELECT DISTINCT u.game_number AS game, u.fork, u.speaker, r.replicate, w.statement, w.arm,
         w.assigned_condition AS condition, w.original, w.delivered, w.verdict
       FROM rewrites w JOIN replays r ON r.id = w.replay_id JOIN units u ON u.id = r.unit_id
       WHERE w.run_id = $1 AND r.status = 'done') heard
     ORDER BY game, fork, speaker COLLATE "C", replicate, length(statement), statement COLLATE "C",
       original COLLATE "C", delivered COLLATE "C", condition COLLATE "C"`,
    [study.id],
  );
  const clusters = await clustersOfRun(database, study);
  for (const rewrite of rewrites) rewrite.game = clusters[rewrite.game - 1] as number;
  return rewrites;
}

async function armByArm<Result>(spec: StudySpec, work: (ofOneArm: StudySpec) => Result[]): Promise<Result[]> {
  const results: Result[] = [];
  for (const arm of spec.arms) {
    // Between arms, the calls in flight and the other pages get their turn.
    await setImmediate();
    results.push(...work({ ...spec, arms: [arm] }));
  }
  return results;
}

/** The comparisons that the study's judge is to make of the rewrites that it has. */
export async function checkTasks(database: Database, study: Run<StudySpec>): Promise<CheckTask[]> {
  const arms = study.spec.arms.filter((arm) => aimsOf(arm).length > 0);
  if (arms.length === 0) return [];
  const rewrites = await rewritesOf(database, study);
  return armByArm({ ...study.spec, arms }, (spec) => checkTasksOf(spec, rewrites));
}

/** It reads the judge's stored answers, and never asks for one. */
async function check(database: Database, study: Run<StudySpec>): Promise<Manipulation[]> {
  const rewrites = await rewritesOf(database, study);
  const tasks = await loadTasks<unknown, Compared>(database, study.id);
  const answers = new Map(tasks.filter(({ status }) => status !== "waiting").map(({ name, output }) => [name, output]));
  const nouns = nounsOf(study.spec, await copiesIn(database, study));
  return armByArm(study.spec, (spec) => manipulationOf(spec, rewrites, answers, nouns));
}

async function keptOrNew(database: Database, study: Run<StudySpec>, basis: string): Promise<Manipulation[]> {
  const { keptCheck } = database.prisma;
  const where = { runId: study.id };
  const kept = await keptCheck.findFirst({ where: { ...where, basis } });
  if (kept) return kept.data as Manipulation[];
  const data = await check(database, study);
  // Results must still open on a full disk.
  await keptCheck.upsert({ where, create: { ...where, basis, data }, update: { basis, data } }).catch(() => {});
  return data;
}

/** For each of the study's arms, whether its rewrites so far changed what they should. `counts` is its basis, if known. */
export async function manipulationCheck(
  database: Database,
  study: Run<StudySpec>,
  counts?: string,
): Promise<Manipulation[]> {
  const basis = `${counts ?? (await basisOf(database, study))} ${CODE}`;
  const key = `${study.id} ${basis}`;
  const known = checks.get(key) ?? keptOrNew(database, study, basis);
  checks.set(key, known);
  known.catch(() => checks.delete(key));
  return known;
}
