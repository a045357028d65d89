import {
  counted,
  itemNotes,
  measuredIn,
  nounsOf,
  readStudyFile,
  type StudySpec,
  sentencesOf,
} from "@ceteris/experiment";
import { type AddCommand, checkModels } from "@ceteris/runner";
import type { Run } from "@ceteris/store";
import {
  carryOut,
  describeSpend,
  type OutputOptions,
  paragraphs,
  print,
  readSettings,
  remark,
  withServices,
} from "@ceteris/terminal";
import { checkPlugins, launchStudy } from "../launch";
import { withCollection } from "../recordings";
import type { StudyResult } from "../replies";
import { downloadFor, estimateOf } from "../views/estimate";
import { resultOf } from "../views/study";
import { describeEffects, describeSentences } from "./effects";
import { describeEstimate } from "./estimate";

function describeResult(result: StudyResult): string {
  const { study, status, reason, counts, spend, notes, effects, manipulations, positiveControls, spec } = result;
  const nouns = nounsOf(spec, counts);
  const items = nouns.item === nouns.cluster ? "" : `${counted(spec.games, nouns.item)} in `;
  const totals = [
    items + counted(counts.clusters ?? counts.games, nouns.cluster),
    counted(counts.units, "unit"),
    counted(counts.replays, "replay"),
    counted(counts.modelCalls, "model call"),
  ].join(", ");
  return paragraphs(
    `${study}: ${status}. ${totals} (${counted(counts.invalidAnswers, "invalid answer")}), ${describeSpend(spend)}.`,
    reason && `${reason}\nThe same command resumes it.`,
    notes.join("\n"),
    describeSentences(sentencesOf(effects, measuredIn(spec), result, nouns)),
    manipulations
      .map(({ arm, passed, reason }) => `Manipulation check, ${arm}: ${passed ? "passed" : "not passed"}. ${reason}`)
      .join("\n"),
    positiveControls
      .flatMap(({ byCondition = [], ...whole }) => [
        { ...whole, at: "" },
        ...byCondition.filter(({ passed }) => !passed).map((part) => ({ ...whole, ...part })),
      ])
      .map(
        ({ model, at, passed }) =>
          `${["Positive control", model, at].filter(Boolean).join(", ")}: ${passed ? "passed" : "not passed"}.`,
      )
      .join("\n"),
    describeEffects(result, nouns),
  );
}

async function runStudy(file: string, options: OutputOptions & { dryRun?: boolean }): Promise<void> {
  const { study, spec, locate } = await readStudyFile(file);
  const env = await readSettings();
  if (options.dryRun) {
    // Only a study of imported games needs the database for its estimate.
    const whole = spec.recorded ? await withServices((services) => withCollection(services.database, spec)) : spec;
    return print(options, await estimateOf(whole, env), (estimate) => describeEstimate(estimate, nounsOf(spec)));
  }
  checkPlugins(spec);
  checkModels(spec, env, locate);
  const download = await downloadFor(spec, env);
  if (download.downloadBytes) download.notes.forEach(remark);
  if (spec.scene) itemNotes(spec.scene, spec.games, spec.factors).forEach(remark);
  await carryOut(options, async (services) => ({
    launch: () => launchStudy(services, study),
    result: (run: Run<StudySpec>) => resultOf(services.database, run, null),
    describe: describeResult,
  }));
}

export function addRun(command: AddCommand): void {
  command("run <study.yaml>", "run a study to its end, or resume it")
    .option("--dry-run", "only estimate its size, cost and time")
    .action(runStudy);
}
