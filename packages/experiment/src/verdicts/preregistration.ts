import { hash } from "node:crypto";
import { z } from "zod";
import { analyzeStudy, crossingOf } from "../analysis/findings";
import { nounsOf } from "../design/nouns";
import { type StudySpec, studySpecSchema } from "../design/spec";

/** What a study is to test. It is fixed at launch, before any result exists. */
export const preregistrationSchema = z.object({
  primary: z.array(z.string()),
  contrasts: z.array(z.string()),
  models: z.array(z.string()),
  margins: z.record(z.string(), z.number()),
  looks: z.array(z.number()).describe("The numbers of games at which it may end."),
  weighting: studySpecSchema.shape.weighting,
  hash: z.string().describe("SHA-256 of `covered`, or for a study of an earlier release, of the fields above."),
  covered: z.string().optional().describe("The study as it was written, as JSON."),
  /** What was left to be found out at launch. The hash can't cover it, since it may be registered beforehand. */
  discovered: studySpecSchema.pick({ read: true, controls: true }).optional(),
});
export type Preregistration = z.output<typeof preregistrationSchema>;

/** The versions of the game's rules and of Ceteris's own prompts. */
interface Prompts {
  rules: number;
  prompts: number;
  gate?: number;
}

/** The order in which settings are written means nothing, but a prompt lists choices in theirs. */
function sorted(key: string, value: unknown): unknown {
  if (key === "choices" || value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

function coveredOf(spec: StudySpec, { rules, prompts, gate }: Prompts): string {
  const { name, games, budgetUsd, prices, concurrency, scene, recorded, controlsByMethod, ...settings } = spec;
  const digest = (list: readonly unknown[]): object => ({
    count: list.length,
    sha256: hash("sha256", JSON.stringify(list, sorted)),
  });
  const covered = {
    ...settings,
    ...(controlsByMethod && { controls: undefined }),
    scene: scene && { ...scene, items: digest(scene.items), tools: scene.tools && digest(scene.tools) },
    recorded: recorded && digest(recorded.items),
    versions: { rules, prompts, gate },
  };
  return JSON.stringify(covered, sorted);
}

/** `spec` is the study before any model has been tried. */
export function preregistrationOf(spec: StudySpec, prompts: Prompts): Preregistration {
  const tests = analyzeStudy(spec, []).effects.filter(({ primary }) => primary);
  const covered = coveredOf(spec, prompts);
  return {
    primary: spec.primary,
    contrasts: [...new Set(tests.map(({ contrast }) => contrast))],
    models: crossingOf(spec).models.map((model) => model ?? spec.models.player),
    margins: spec.margins,
    looks: spec.looks.length > 0 ? spec.looks : [spec.games],
    weighting: spec.weighting,
    hash: hash("sha256", covered),
    covered,
  };
}

/**
 * Why a study's result is exploratory, or null if its plan vouches for it. Each planned size has its own share of the
 * 5%, so a study that ends at one keeps its level whatever was seen on the way.
 */
export function standingOf(
  plan: Preregistration,
  { games, looks }: Pick<StudySpec, "games" | "looks">,
  isDone: boolean,
  seenAt: readonly number[],
  { item } = nounsOf(),
): string | null {
  if (!isDone) return "The study has not run to a planned end.";
  if (plan.looks.includes(games)) return null;
  const earlier = seenAt.filter((size) => size < games);
  const ends = `its plan ends it at ${plan.looks.join(" or ")}`;
  if (earlier.length > 0)
    return `The study was extended to ${games} ${item}s after a look while it had ${Math.max(...earlier)}, and ${ends}.`;
  return looks.length > 0 ? `The study ended at ${games} ${item}s, and ${ends}.` : null;
}
