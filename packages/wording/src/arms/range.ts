import type { Arm, Style } from "../arm";
import { reword } from "../simulated/lexicon";

const HOLD_POLITENESS =
  "Keep the politeness and directness exactly as they are. Imitate no accent, and make no errors.";

function rangeArm(
  level: "low" | "neutral" | "high",
  summary: string,
  instruction: string,
  check: Pick<Arm, "expects" | "question"> = {},
): Arm {
  const style: Style = {
    kind: "rewrite",
    condition: level,
    instruction: `${instruction} ${HOLD_POLITENESS}`,
    varies: level === "neutral" ? [] : ["register"],
    paraphrase: level === "neutral",
    simulate: (text, random, weight) => reword(text, level, random, weight),
  };
  return { name: `range.${level}`, summary, ...check, forEnglish: true, treatment: () => style };
}

export const RANGE_ARMS: readonly Arm[] = [
  rangeArm(
    "low",
    "Common, concrete words and short clauses, in every utterance.",
    "Narrow the linguistic range. Use common, concrete words, and repeat a word where another speaker would vary it. Use short clauses with little embedding. The English stays correct and natural.",
    {
      expects: { measure: "frequency", direction: "higher" },
      question: "Which speaker has the more limited range of words and sentence structures?",
    },
  ),
  rangeArm(
    "neutral",
    "A paraphrase at the same level: the control for rewriting as such.",
    "Paraphrase at the same level. Change some of the wording, but keep the words as common or as rare as they were, with the same amount of repetition and the same kind of syntax.",
  ),
  rangeArm(
    "high",
    "Precise, varied, rarer words and flexible syntax, in every utterance.",
    "Widen the linguistic range. Use precise, varied and less common words, and subordinate clauses flexibly. Be no longer than you need to be.",
    {
      expects: { measure: "frequency", direction: "lower" },
      question: "Which speaker has the wider range of words and sentence structures?",
    },
  ),
];
