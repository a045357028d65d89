// The judge's part in the manipulation check: which rewrites it reads, and what its answers show.
import { hash } from "node:crypto";
import { type Asker, isSimulated, modelOf } from "@ceteris/models";
import { exactInterval, type Interval, intervalSchema, seededRandom } from "@ceteris/stats";
import type { ArmSpec } from "@ceteris/wording";
import {
  aimsOf,
  CALLS_PER_COMPARISON,
  type Compared,
  type Comparison,
  compare,
  isConfirmed,
  isPicked,
} from "@ceteris/wording/judges";
import { z } from "zod";
import { groupBy } from "../collections";
import type { StudySpec } from "../design/spec";
import { percentAtLeast } from "../verdicts/phrases";
import { type ArmRewrite, changeIn, type Finding, type Reading, readingOf } from "./reading";

/** Of this many, 21 must be confirmed. A judge that confirms four in five gives that in 94% of samples. */
export const MOST_JUDGED = 30;
/** With fewer, not even a perfect score has an interval above a half. */
export const FEWEST_JUDGED = 6;

/** One comparison as a task of its study. */
export interface CheckTask {
  /** It holds a hash of the texts, so an extended study pays only for the rewrites that are new to its sample. */
  name: string;
  input: Comparison & { arm: string; cluster: number };
}

/** What the judge answered, by the name of the task. Null for a task that kept failing. */
export type CheckAnswers = ReadonlyMap<string, Compared | null>;

export const judgedSchema = z.object({
  question: z.string().describe("What the judge was asked of two versions of a text."),
  model: z.string(),
  sampled: z.number().describe("The rewrites that it read, each from a cluster of its own."),
  picked: z.number().describe("Those that it picked over their original in both orders."),
  decoys: z.number().describe("The decoys that it picked so: originals with a filler word added."),
  confirmed: z.number().describe("The rewrites that it picked, while it did not pick their decoy."),
  ci: intervalSchema.describe("The exact 95% interval of the confirmed share. It must lie above a half."),
});
type Judged = z.output<typeof judgedSchema>;

/** The comparisons that one rewrite takes: one for each aim of its arm. */
export function tasksFor(arm: ArmSpec, { writtenIn, isInEnglish }: Reading, rewrite: ArmRewrite): CheckTask[] {
  const { game: cluster, original, condition } = rewrite;
  const filler = isInEnglish ? "Well" : "OK";
  // As a lazy rewriter would write it. A capital that may belong to a name stays.
  const opening = original.replace(/^(?:A|An|The|This|That|It|He|She|We|You|They|My|If|What|Why|Let)\b/, (word) =>
    word.toLowerCase(),
  );
  const texts = { original, rewrite: writtenIn(rewrite), decoy: `${filler}, ${opening}` };
  const digest = hash("sha256", JSON.stringify([original, rewrite.delivered])).slice(0, 12);
  return aimsOf(arm, condition).map((aim, index) => ({
    name: `manipulation check/${rewrite.arm}/aim ${index + 1}/g${cluster}/${digest}`,
    input: { arm: rewrite.arm, cluster, ...aim, ...texts },
  }));
}

/** One changed rewrite from each of some clusters, so that they are independent. A cluster's draw depends on no other. */
function sampleOf(seed: number, { arm, rewrites, differs }: Reading): ArmRewrite[] {
  return [...groupBy(rewrites.filter(differs), ({ game }) => game)]
    .map(([cluster, own]) => {
      const random = seededRandom(seed, "manipulation check", arm.name, cluster);
      return { rank: random.float(), rewrite: random.pick(own) };
    })
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_JUDGED)
    .map(({ rewrite }) => rewrite);
}

/** What a study's judge has to read. An arm that fails whatever it may answer costs nothing. */
export function checkTasksOf(spec: StudySpec, rewrites: readonly ArmRewrite[]): CheckTask[] {
  return spec.arms.flatMap((arm) => {
    const reading = readingOf(spec, arm, rewrites);
    const sample = reading.isJudged && changeIn(reading).passed ? sampleOf(spec.seed, reading) : [];
    return sample.length < FEWEST_JUDGED ? [] : sample.flatMap((rewrite) => tasksFor(arm, reading, rewrite));
  });
}

export function performCheck({ models, maxTokens }: StudySpec, input: Comparison, asker: Asker): Promise<Compared> {
  return compare({ asker, model: models.judge, maxTokens, place: { step: 0, seat: "judge", path: "check" } }, input);
}

function scoreOf(model: string, tasks: readonly CheckTask[], answers: CheckAnswers): Judged {
  const given = tasks.flatMap(({ name }) => answers.get(name) ?? []);
  const confirmed = given.filter(isConfirmed).length;
  return {
    question: [...new Set(tasks.map(({ input }) => input.question))].sort().join(" "),
    model,
    sampled: tasks.length,
    picked: given.filter(({ rewrite }) => isPicked(rewrite)).length,
    decoys: given.filter(({ decoy }) => isPicked(decoy)).length,
    confirmed,
    ci: exactInterval(confirmed, tasks.length) as Interval,
  };
}

/** A question can hold a whole prompt. */
const QUESTION_SHOWN = 160;

function findingOf({ question, model, sampled, picked, decoys, confirmed, ci }: Judged): Finding {
  const letters = [...question.replace(/\s+/g, " ")];
  const asked = letters.length > QUESTION_SHOWN ? `${letters.slice(0, QUESTION_SHOWN).join("")}…` : letters.join("");
  const passed = ci[0] > 0.5;
  const reason = [
    `The ${isSimulated(model) ? "simulated " : ""}judge ${model} was asked, blind and in both orders: “${asked}”`,
    `It picked ${picked} of ${sampled} rewrites over their originals, and ${decoys} of ${sampled} decoys that only add a filler word.`,
    `That confirms ${confirmed} (95% interval ${ci.map(percentAtLeast).join(" to ")}), which ${passed ? "is" : "is not"} clearly more than half.`,
  ];
  return { passed, reason: reason.join(" ") };
}

/** Every aim of the arm must be confirmed. A lost answer counts against it. */
export function judgementOf(
  spec: StudySpec,
  arm: ArmSpec,
  reading: Reading,
  answers: CheckAnswers,
  cluster: string,
): { findings: Finding[]; judged: Judged[]; callsToCheck: number } {
  const sample = sampleOf(spec.seed, reading).map((rewrite) => tasksFor(arm, reading, rewrite));
  const without = (reason: string, callsToCheck = 0): ReturnType<typeof judgementOf> => ({
    findings: [{ passed: false, reason }],
    judged: [],
    callsToCheck,
  });
  if (sample.length < FEWEST_JUDGED)
    return without(
      `No measure fits this arm, and a judge's check takes six ${cluster}s and this has ${sample.length}.`,
    );
  const left = sample.flat().filter(({ name }) => !answers.has(name)).length;
  if (left > 0)
    return without(
      "It is unchecked: no measure fits this arm, and the judge has yet to compare its rewrites with their originals.",
      left * CALLS_PER_COMPARISON,
    );
  const model = modelOf(spec.models.judge, spec);
  const judged = aimsOf(arm).map((_, aim) =>
    scoreOf(
      model,
      sample.map((tasks) => tasks[aim] as CheckTask),
      answers,
    ),
  );
  return { findings: judged.map(findingOf), judged, callsToCheck: 0 };
}

/** The judge's part, for a study's methods. False if no arm of it names a manner. */
export function checkRules({ arms }: StudySpec, cluster: string): string | false {
  return (
    arms.some((arm) => aimsOf(arm).length > 0) &&
    `Where no measure fits an arm that a model writes, its manipulation check is a judge's: one rewrite from each of up to ${MOST_JUDGED} ${cluster}s is set against its original, blind and in both orders, and so is a decoy that only adds a filler word. The arm passes if the exact 95% interval of the share in which the rewrite is picked, and the decoy is not, lies above a half.`
  );
}
