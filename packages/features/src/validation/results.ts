import { z } from "zod";
import { labelScoringSchema, scoreJudge } from "./labelled";
import { levelsSchema, summarizeLevels } from "./levels";
import { listeningSchema, summarizeListening } from "./listening";
import { naturalPlaySchema, summarizeNatural } from "./natural";
import type { Passage } from "./passages";
import type { ValidationSpec } from "./settings";
import { type Judged, strategiesSchema, summarizeStrategies } from "./strategies";
import { armsOf, availabilityOf } from "./versions";
import type { Examined, Work } from "./work";

/** A finished task. */
export interface Done {
  input: Work;
  output: Examined | Judged;
}

const availabilitySchema = z.object({
  drawn: z.number(),
  /** Passages that an arm rewrote whole, in which the gate refused an utterance, and to which the arm doesn't apply. */
  arms: z.array(z.object({ arm: z.string(), available: z.number(), refused: z.number(), untouched: z.number() })),
});
export type Availability = z.output<typeof availabilitySchema>;

/** A part that was not run is absent. */
export const validationResultsSchema = z.object({
  passages: availabilitySchema.optional(),
  listeners: listeningSchema.optional(),
  cefr: levelsSchema.optional(),
  politeness: strategiesSchema.optional(),
  natural: naturalPlaySchema.optional(),
  labels: labelScoringSchema.optional(),
});
export type ValidationResults = z.output<typeof validationResultsSchema>;

/** Marks what was drawn from a game that is a copy. `clusters` holds each game's cluster. */
export function inClusters(done: readonly Done[], clusters: readonly number[]): Done[] {
  return done.map((task) => {
    const { input } = task;
    if (input.part !== "passages" && input.part !== "natural") return task;
    const cluster = clusters[input.item.game - 1] ?? input.item.game;
    if (cluster === input.item.game) return task;
    return { ...task, input: { ...input, item: { ...input.item, cluster } } as Work };
  });
}

export function examinedIn(done: readonly Done[]): (Examined & { passage: Passage })[] {
  return done.flatMap(({ input, output }) =>
    input.part === "passages" ? { ...(output as Examined), passage: input.item } : [],
  );
}

function judgedIn<Part extends Exclude<Work["part"], "passages">>(
  done: readonly Done[],
  part: Part,
): (Extract<Work, { part: Part }>["item"] & Judged)[] {
  return done.flatMap(({ input, output }) => (input.part === part ? ({ ...input.item, ...output } as never) : []));
}

function availabilityIn({ rewriting }: ValidationSpec, examined: readonly Examined[]): Availability {
  const versions = examined.flatMap((each) => each.versions);
  const arms = armsOf(rewriting).map((arm) => {
    const count = (state: string): number =>
      versions.filter((version) => version.arm === arm && availabilityOf(version) === state).length;
    return { arm, available: count("available"), refused: count("refused"), untouched: count("untouched") };
  });
  return { drawn: examined.length, arms };
}

export function summarize(spec: ValidationSpec, done: readonly Done[]): ValidationResults {
  const examined = examinedIn(done);
  const summaries: { [Part in keyof ValidationResults]-?: () => ValidationResults[Part] } = {
    passages: () => availabilityIn(spec, examined),
    listeners: () => summarizeListening(spec, examined),
    cefr: () => summarizeLevels(spec, examined),
    politeness: () => summarizeStrategies(judgedIn(done, "politeness")),
    natural: () => summarizeNatural(judgedIn(done, "natural"), spec.seed),
    labels: () => scoreJudge(spec.file?.labelColumns ?? [], judgedIn(done, "labels")),
  };
  return Object.fromEntries(spec.parts.map((part) => [part, summaries[part]()]));
}
