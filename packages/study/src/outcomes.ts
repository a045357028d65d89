import type { Game, Outcome, OutcomeInfo } from "@ceteris/engine";
import type { StudySpec } from "./spec";

/** The outcomes that a study's kind of replay can give. */
export function outcomesIn(game: Game, { replay }: Partial<Pick<StudySpec, "replay">>): readonly Outcome[] {
  return replay === "probe" ? game.outcomes.filter(({ probed }) => probed) : game.outcomes;
}

const MARGINS: Record<OutcomeInfo["scale"], number> = { share: 0.05, points: 0.5, count: 0.25 };

/** Undefined for an outcome that gets no verdict: a change outcome has no sign, and one with a caution is biased. */
export function defaultMargin({ kind, caution, scale }: OutcomeInfo): number | undefined {
  return kind === "signed" && !caution ? MARGINS[scale] : undefined;
}
