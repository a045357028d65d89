// The judge's check with no database, for estimates and simulated studies.
import { isSimulated, modelOf } from "@ceteris/models";
import type { Rewrite } from "@ceteris/wording";
import type { Compared } from "@ceteris/wording/judges";
import type { StudySpec } from "../design/spec";
import type { Askers } from "../replay/run-replay";
import { clustersOf } from "../scenes/clusters";
import { type CheckAnswers, checkTasksOf, FEWEST_JUDGED, MOST_JUDGED, performCheck, tasksFor } from "./judging";
import { type ArmRewrite, readingOf } from "./reading";

export function armRewritesOf(game: number, arm: string, rewrites: readonly Rewrite[]): ArmRewrite[] {
  return rewrites.map(({ assignedCondition: condition, original, delivered, verdict }) => ({
    game,
    arm,
    condition,
    original,
    delivered,
    verdict,
  }));
}

export async function answerChecks(
  spec: StudySpec,
  rewrites: readonly ArmRewrite[],
  askers: Askers,
): Promise<CheckAnswers> {
  const answers = new Map<string, Compared>();
  for (const { name, input } of checkTasksOf(spec, rewrites))
    answers.set(name, await performCheck(spec, input, askers(name)));
  return answers;
}

/** Asks about some of `rewrites`, after telling `meter` how many of the whole study's comparisons each stands for. */
export async function meterChecks(
  spec: StudySpec,
  rewrites: readonly ArmRewrite[],
  askers: Askers,
  meter: { weight: number },
): Promise<void> {
  const clusters = spec.scene ? new Set(clustersOf(spec.scene, spec.factors).slice(0, spec.games)).size : spec.games;
  if (clusters < FEWEST_JUDGED) return;
  const isForReal = !isSimulated(modelOf(spec.models.rewriter, spec));
  for (const arm of spec.arms) {
    const reading = readingOf(spec, arm, rewrites);
    if (!reading.isJudged || (reading.hasPlaceholders && !isForReal)) continue;
    const step = Math.ceil(reading.rewrites.length / MOST_JUDGED);
    const sample = reading.rewrites.filter((_, index) => index % step === 0);
    meter.weight = Math.min(clusters, MOST_JUDGED) / sample.length;
    for (const { name, input } of sample.flatMap((rewrite) => tasksFor(arm, reading, rewrite)))
      await performCheck(spec, input, askers(name));
  }
}
