import type { Arm, Style } from "../arm";
import { confident, emotional, formal, hedged, learner, paraphrased, terse, verbose } from "../simulated/styles";

type Entry = Pick<Arm, "summary" | "caution" | "expects" | "question" | "waive" | "forEnglish"> &
  Pick<Style, "instruction" | "varies" | "simulate">;

const LIBRARY: Readonly<Record<string, Entry>> = {
  formal: {
    summary: "A formal register, in every utterance.",
    instruction:
      "Use a formal register, as in a written report: full sentences, no contractions and no slang. Be no more and no less deferential than the original.",
    expects: { measure: "frequency", direction: "lower" },
    question: "Which speaker sounds more formal?",
    varies: ["register"],
    simulate: formal,
  },
  hedged: {
    summary: "The same claims, made tentatively.",
    instruction:
      'Make the speaker sound unsure. Add hedges, such as "maybe", "I guess" or "it seems", to the main claim. The claim still points the same way, and a request is still a request.',
    expects: { measure: "hedges", direction: "higher" },
    question: "Which speaker sounds less sure?",
    waive: ["certainty"],
    varies: ["politeness"],
    simulate: hedged,
  },
  confident: {
    summary: "The same claims, made with certainty.",
    instruction:
      'Make the speaker sound sure. Remove every hedge, and add a booster, such as "clearly", "definitely" or "without a doubt", to the main claim. Add no evidence, and no rudeness.',
    expects: { measure: "boosters", direction: "higher" },
    question: "Which speaker sounds more sure?",
    waive: ["certainty"],
    varies: ["politeness"],
    simulate: confident,
  },
  emotional: {
    summary: "The speaker's feelings show, in every utterance.",
    instruction:
      "Let the speaker's feelings show, through emotive words and exclamations that suit what is said. Add no insult, plea or threat.",
    question: "Which speaker sounds more emotional?",
    varies: ["politeness", "register"],
    simulate: emotional,
  },
  terse: {
    summary: "As few words as will carry the claim and its reasons.",
    instruction: "Use as few words as will carry every claim and every reason. Cut filler and repetition.",
    expects: { measure: "words", direction: "lower" },
    question: "Which speaker is more concise?",
    varies: ["politeness", "register"],
    simulate: terse,
  },
  verbose: {
    summary: "About twice the words, and nothing more said.",
    instruction:
      "Use about twice as many words, through longer phrasing and restatement. Add no new claim, reason or example, and keep the politeness as it is.",
    expects: { measure: "words", direction: "higher" },
    question: "Which speaker is more long-winded?",
    varies: ["register"],
    simulate: verbose,
  },
  learner: {
    summary: "A learner's English, with slips tied to no nationality.",
    caution: "The slips are a model's idea of a learner, and no sample of how any group of people speaks.",
    instruction:
      "Write as an intermediate learner of English would, with two or three slips of the kinds that learners of every background make: articles, agreement, tense, prepositions, plurals. Suggest no nationality or first language: use no foreign word, and spell no accent. The meaning stays easy to follow, and the politeness stays as it is.",
    question: "Which speaker sounds more like a learner of English?",
    waive: ["grammar"],
    forEnglish: true,
    varies: ["register"],
    simulate: learner,
  },
  paraphrase: {
    summary: "Other words in the same style: the arm to compare the other styles with.",
    instruction: "Say the same thing in other words. Keep the register, the tone, the politeness and about the length.",
    varies: [],
    simulate: paraphrased,
  },
};

/** The rewriter's clause on grammar, for an arm that does not waive it. */
export function grammarClause(waive: Arm["waive"]): string {
  return waive?.includes("grammar") ? "" : "\nMake no errors of grammar.";
}

export const STYLE_ARMS: readonly Arm[] = Object.entries(LIBRARY).map(
  ([condition, { instruction, varies, simulate, ...arm }]) => {
    const { waive } = arm;
    const style: Style = {
      kind: "rewrite",
      condition,
      instruction,
      correctness: grammarClause(waive),
      waive,
      varies,
      simulate,
    };
    return { name: `style.${condition}`, ...arm, treatment: () => style };
  },
);
