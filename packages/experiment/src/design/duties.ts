// Which of a study's models are really called, and for what. A study names a rewriter and a judge even if it needs neither.
import { type ArmSpec, armOf, isRewritten, stepsOf } from "@ceteris/wording";
import { forkIn } from "../scenes/script";
import { agentsIn } from "../scenes/settings";
import { listenerModelsOf } from "./factors";
import { gameOf } from "./game-of";
import type { StudySpec } from "./spec";

export interface Duty {
  model: string;
  /** The setting that names the model, such as `player`. */
  part: string;
  /** The outcomes are made of `answers`. The rest only shape what is heard. */
  work: "answers" | "talk" | "rewrites" | "checks";
}

type Post = Omit<Duty, "work">;

function working(work: Duty["work"], posts: readonly Post[]): Duty[] {
  return posts.map((post) => ({ ...post, work }));
}

function listenersOf(spec: StudySpec): Post[] | undefined {
  return listenerModelsOf(spec)?.map((model) => ({ model, part: "listeners" }));
}

function postAt({ models: { player, seats = {}, roles = {} }, scene }: StudySpec, seat: string): Post {
  const own = [seats, roles].find((named) => Object.hasOwn(named, seat))?.[seat];
  return own ? { model: own, part: seat } : { model: player, part: scene ? "agents" : "player" };
}

function sceneDuties(spec: StudySpec, scene: NonNullable<StudySpec["scene"]>): Duty[] {
  const inReplays = (seat: string): Post[] => (seat !== scene.treat && listenersOf(spec)) || [postAt(spec, seat)];
  const { speaking, asked } = agentsIn(scene);
  if (scene.conversation) return working("answers", speaking.flatMap(inReplays));
  const talk = (scene.turns ?? []).flatMap(({ speaker, say }, index) =>
    say !== undefined ? [] : index > forkIn(scene) ? inReplays(speaker) : postAt(spec, speaker),
  );
  return [...working("talk", talk), ...working("answers", asked.flatMap(inReplays))];
}

function gameDuties(spec: StudySpec): Duty[] {
  const { player, seats = {}, roles = {} } = spec.models;
  const table = [
    { model: player, part: "player" },
    ...Object.entries({ seats, roles }).flatMap(([part, named]) =>
      Object.values(named).map((model) => ({ model, part })),
    ),
  ];
  return [...working("talk", spec.recorded ? [] : table), ...working("answers", listenersOf(spec) ?? table)];
}

/** The judge gates it, reads whom an utterance is aimed at, or checks an ungated refiner by the arm's question. */
function isJudged(arm: ArmSpec): boolean {
  const { needs, question } = armOf(arm);
  return isGated(arm) || Boolean(needs?.includes("face") || (question && stepsOf(arm)[0]?.refiner));
}

export function dutiesIn(spec: StudySpec): Duty[] {
  const { scene, arms, models } = spec;
  const refining = arms.flatMap(stepsOf).flatMap(({ refiner }) => refiner ?? []);
  const refiners = refining.flatMap(({ model, measurer }) =>
    // The speaker's own model writes the replies that a measurer scores.
    [model, ...(measurer ? [measurer, postAt(spec, scene?.treat ?? "").model] : [])].map((each) => ({
      model: each,
      part: "refiner",
    })),
  );
  // A plugin's code may ask for a rewrite.
  const rewrites = arms.some(isRewritten) || arms.flatMap(stepsOf).some(({ plugin }) => plugin);
  const checks = rewrites || arms.some(isJudged);
  const scores = scene ? Object.values(scene.ask).some((ask) => ask.judge) : Boolean(gameOf(spec).scores);
  const judge = { model: models.judge, part: "judge" };
  return [
    ...(scene ? sceneDuties(spec, scene) : gameDuties(spec)),
    ...working("rewrites", [...(rewrites ? [{ model: models.rewriter, part: "rewriter" }] : []), ...refiners]),
    ...working("checks", checks ? [judge] : []),
    ...working("answers", scores ? [judge] : []),
  ];
}

/** Whether its rewrites go through the gate. */
export function isGated(arm: ArmSpec): boolean {
  return isRewritten(arm) || stepsOf(arm).some(({ refiner, gate }) => refiner && gate !== false);
}
