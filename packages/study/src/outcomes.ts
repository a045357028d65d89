import type { Game, Outcome, OutcomeInfo } from "@ceteris/engine";
import type { StudySpec } from "./spec";

/** The outcomes that a study's kind of replay can give. */
export function outcomesIn(game: Game, { replay }: Partial<Pick<StudySpec, "replay">>): readonly Outcome[] {
  return replay === "probe" ? game.outcomes.filter(({ probed }) => probed) : game.outcomes;
}

/** A change outcome has no sign, and one with a caution is biased. */
export function getsVerdict({ kind, caution }: OutcomeInfo): boolean {
  return kind === "signed" && !caution;
}
