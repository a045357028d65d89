import { type ArmSpec, ownTrait } from "@ceteris/wording";
import type { StudySpec } from "./spec";

/** Whether the speaker has the arm's wording from their first word, and not only from the fork. */
export function isTrait(arm: ArmSpec, { trait }: Pick<StudySpec, "trait">): boolean {
  return ownTrait(arm) ?? trait;
}

/** Whether a speaker can have said anything before the fork. Where not, a trait is no different from a switch. */
export function hasEarlierWords({ scene }: Pick<StudySpec, "scene">): boolean {
  if (!scene) return true;
  if (!scene.turns) return scene.at !== "first";
  return scene.at === "last" && scene.turns.filter(({ speaker }) => speaker === scene.treat).length > 1;
}
