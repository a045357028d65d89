// What a moderation showed, in words that go no further than its verdict and those of its two effects.
import type { OutcomeInfo } from "@ceteris/engine";
import type { Nouns } from "../design/nouns";
import { figuresIn, marginOf, signed, whyUnsure } from "./phrases";
import { type EffectAtLevel, effectsBehind, isFound, type Moderation } from "./verdict";

/** What a level did, and the same of a model, which does nothing to an effect but only has its own. */
const DEEDS = {
  removed: ["removed the effect", "does not share the effect"],
  reduced: ["reduced the effect", "shows a smaller effect"],
  reversed: ["reversed the effect", "shows the opposite effect"],
  larger: ["made the effect larger", "shows a larger effect"],
} as const;

function whatIsLeft(
  { change }: Moderation,
  { verdict, margin = 0, level }: EffectAtLevel,
  outcome: OutcomeInfo,
): string {
  if (change === "removed") return `, where an effect of ${marginOf(margin, outcome)} or more is ruled out.`;
  if (change !== "reduced") return ".";
  if (verdict === "found") return `. An effect remains at ${level}.`;
  if (verdict === "inconclusive") return ". The study can't tell how much of it is left.";
  return `. What is left is under the margin of ${marginOf(margin, outcome)}.`;
}

export function moderationText(
  row: Moderation,
  effects: readonly EffectAtLevel[],
  outcome: OutcomeInfo,
  passed: boolean,
  nouns: Nouns,
): string {
  const { level, reference, verdict, change, margin = 0 } = row;
  if (row.estimate === null) return `no unit has this outcome in both arms at both ${reference} and ${level}.`;
  const { before, after } = effectsBehind(row, effects);
  const [from, to] = [before, after].map(({ estimate }) => signed(estimate ?? 0, outcome));
  const sizes = `It is ${from} at ${reference} and ${to} at ${level}`;
  const difference = `The difference is ${figuresIn(row, outcome, nouns)}`;
  const between = `between ${reference} and ${level}`;
  if (change === "appeared")
    return `the effect is found at ${level} and not at ${reference}, and the two differ. ${sizes}. ${difference}.`;
  if (change === "differs") return `the effect differs ${between}. ${sizes}. ${difference}.`;
  if (change) {
    const deed = DEEDS[change][after.isModel ? 1 : 0];
    const small = verdict === "small" ? `, which is under the margin of ${marginOf(margin, outcome)}` : "";
    return `${level} ${deed}. ${sizes}${whatIsLeft(row, after, outcome)} ${difference}${small}.`;
  }
  if (verdict === null)
    return `whether the effect differs ${between} gets no verdict. ${sizes}. ${difference}. ${outcome.caution ?? ""}`.trim();
  if (verdict === "ruled_out")
    return `the effect differs by less than the margin of ${marginOf(margin, outcome)} ${between}. ${sizes}. ${difference}.`;
  const uncorrected = !passed && row.ci && row.ci[0] * row.ci[1] > 0 ? "once corrected for the number of tests, " : "";
  const unsure = `${uncorrected}the study can't tell whether the effect differs ${between}. ${sizes}. ${difference}`;
  if (!row.ci) return `${unsure}.`;
  if (passed) return `${unsure}, which is no finding, since ${row.doubt}.`;
  const lure =
    isFound(before) === isFound(after)
      ? ""
      : " That the effect is found at only one of them does not show that they differ.";
  return `${unsure}.${lure} ${whyUnsure(row, row, outcome, nouns, "difference")}`;
}
