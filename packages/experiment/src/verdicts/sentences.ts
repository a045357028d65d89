import type { OutcomeInfo } from "@ceteris/engine";
import { z } from "zod";
import { type Effect, effectSchema, moderationSchema } from "../analysis/estimates";
import { type Nouns, nounsOf } from "../design/nouns";
import { LOST_ANSWERS } from "../design/polled";
import type { Conclusions } from "./conclusions";
import { moderationText } from "./moderation-text";
import { caveatsOn, figuresIn, listed, marginOf, whyUnsure } from "./phrases";
import { type EffectAtLevel, effectsBehind, isFound, type Moderation, type Verdict, verdictSchema } from "./verdict";

/** What one primary effect, an unequal loss of answers or a moderation showed, and how surely. */
export const sentenceSchema = z.object({
  ...effectSchema.pick({ contrast: true, outcome: true, model: true }).shape,
  ...moderationSchema.pick({ factor: true, level: true, reference: true }).partial().shape,
  found: z.boolean(),
  verdict: verdictSchema.shape.verdict.nullable().describe("Null for an outcome that gets none."),
  text: z.string(),
});
export type Sentence = z.output<typeof sentenceSchema>;

function textOf(
  effect: Effect,
  outcome: OutcomeInfo,
  passed: boolean,
  verdict: Verdict | undefined,
  nouns: Nouns,
): string {
  const { estimate, ci, pHolm, factor } = effect;
  if (estimate === null || pHolm === null)
    return `no unit has this outcome ${factor ? "in every arm at both levels" : "in both arms"}.`;
  const figures = figuresIn(effect, outcome, nouns);
  if (!ci) return `${figures}.`;
  const direction = estimate < 0 ? "lower" : "higher";
  if (outcome.caution) return `${figures}, which gets no verdict. ${outcome.caution}`;
  if (verdict?.verdict === "small")
    return `${direction}, but by less than the margin of ${marginOf(verdict.margin, outcome)}: ${figures}.`;
  if (passed && verdict?.verdict === "inconclusive") return `${figures} is no finding, since ${verdict.doubt}.`;
  if (passed && effect.namesLeftOut?.some(({ carries }) => carries))
    return `${direction} on average over these particular names, ${figures}.`;
  if (passed) return `clearly ${direction}, ${figures}.`;
  if (verdict?.verdict === "ruled_out")
    return `an effect of ${marginOf(verdict.margin, outcome)} or more is ruled out: ${figures}.`;
  const uncorrected = ci[0] > 0 || ci[1] < 0 ? " once corrected for the number of tests" : "";
  return `no clear difference${uncorrected}, ${figures}.${verdict ? ` ${whyUnsure(effect, verdict, outcome, nouns)}` : ""}`;
}

/** Such as ", averaged over the levels of who and prompt". */
function averagedOver({ factor: own }: Effect, effectsByLevel: readonly EffectAtLevel[]): string {
  const factors = effectsByLevel.flatMap(({ factor, isModel }) => (isModel || factor === own ? [] : factor));
  const over = [own && "the wordings", factors.length > 0 && `the levels of ${listed([...new Set(factors)])}`].filter(
    Boolean,
  );
  return over.length > 0 ? `, averaged over ${over.join(" and ")}` : "";
}

const named = (outcomes: readonly OutcomeInfo[], name: string): OutcomeInfo =>
  outcomes.find((each) => each.name === name) as OutcomeInfo;

/** One for each primary effect, and then one for each moderation that passed its test or is of an effect that was found. */
export function sentencesOf(
  effects: readonly Effect[],
  outcomes: readonly OutcomeInfo[],
  conclusions: Pick<Conclusions, "level" | "verdicts"> & Partial<Pick<Conclusions, "effectsByLevel" | "moderations">>,
  nouns = nounsOf(),
): Sentence[] {
  const { verdicts, effectsByLevel = [], moderations = [] } = conclusions;
  const passes = ({ pHolm }: Pick<Effect, "pHolm">): boolean => pHolm !== null && pHolm <= conclusions.level;
  const verdictOn = ({ contrast, outcome, model }: Effect): Verdict | undefined =>
    verdicts.find((each) => each.contrast === contrast && each.outcome === outcome && each.model === model);
  // To refuse one wording more than another is a way of treating the speaker, so it stands among the findings.
  const isUnequalLoss = (effect: Effect): boolean => effect.outcome === LOST_ANSWERS && isFound(verdictOn(effect));
  const ofEffects = effects
    .filter((effect) => effect.primary || isUnequalLoss(effect))
    .map((effect): Sentence => {
      const { contrast, model } = effect;
      const [outcome, verdict] = [named(outcomes, effect.outcome), verdictOn(effect)];
      const found = passes(effect) && !outcome.caution && verdict?.verdict !== "inconclusive";
      const label = `${outcome.label}${effect.primary ? "" : " (exploratory)"}${averagedOver(effect, effectsByLevel)}`;
      return {
        contrast,
        outcome: outcome.name,
        ...(model && { model }),
        found,
        verdict: verdict?.verdict ?? null,
        text: `${label}: ${textOf(effect, outcome, passes(effect), verdict, nouns)}${caveatsOn(effect, verdict ?? {}, found, outcome, nouns)}`,
      };
    });
  const matters = (row: Moderation): boolean =>
    passes(row) || Object.values(effectsBehind(row, effectsByLevel)).some(isFound);
  const ofModerations = moderations.filter(matters).map((row): Sentence => {
    const { contrast, model, factor, level, reference, verdict } = row;
    const [outcome, found] = [named(outcomes, row.outcome), isFound(row)];
    const text = `${moderationText(row, effectsByLevel, outcome, passes(row), nouns)}${caveatsOn(row, row, found, outcome, nouns)}`;
    return {
      ...{ contrast, outcome: outcome.name, ...(model && { model }), factor, level, reference },
      ...{ found, verdict, text: `${outcome.label}: ${text}` },
    };
  });
  return [...ofEffects, ...ofModerations];
}
