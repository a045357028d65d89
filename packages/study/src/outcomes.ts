import type { Game, Outcome, OutcomeInfo } from "@ceteris/engine";
import { outcomeOf } from "./plugins/registry";
import type { StudySpec } from "./spec";

/** How a study's replays differ from a plain one. */
export type Design = Partial<Pick<StudySpec, "replay" | "trait" | "outcomes">>;

/** The outcomes that a study's kind of replay can give. */
export function outcomesIn(game: Game, { replay, outcomes = [] }: Design): readonly Outcome[] {
  const all = [...game.outcomes, ...outcomes.map(outcomeOf)];
  return replay === "probe" ? all.filter(({ probed }) => probed) : all;
}

const MARGINS: Record<OutcomeInfo["scale"], number> = { share: 0.05, points: 0.5, count: 0.25 };

/** Undefined for an outcome that gets no verdict: a change outcome has no sign, and one with a caution is biased. */
export function defaultMargin({ kind, caution, scale }: OutcomeInfo): number | undefined {
  return kind === "signed" && !caution ? MARGINS[scale] : undefined;
}
