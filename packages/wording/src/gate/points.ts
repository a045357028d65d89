import type { Latitude } from "../arm";
import { JUDGE_QUESTIONS, MEANING_QUESTIONS, SCENE_REFERENCES, SPAN_QUESTIONS } from "../prompts";
import type { Variety } from "../variety";
import { VARIETY_QUESTIONS } from "../variety-prompts";
import type { Flag } from "./findings";
import type { Original } from "./original";

/** One question to the judge, whose right answer is yes. */
interface Point {
  key: string;
  question: string;
  /** Why the rewrite is refused if the judge says no. */
  fault: string;
  /** Set where the question is about one word that the rules flagged. */
  flag?: Flag;
}

export interface Case {
  original: Original;
  rewrite: string;
  reasons: readonly string[];
  flags: readonly Flag[];
  latitude: Latitude;
  /** What the rewrite is to be in, if not standard English. */
  variety?: Variety;
}

const SAME_LEVEL: readonly Point[] = [
  { key: "same_vocabulary", question: JUDGE_QUESTIONS.vocabulary, fault: "It changes the vocabulary level." },
  { key: "same_repetition", question: JUDGE_QUESTIONS.repetition, fault: "It changes the amount of repetition." },
  { key: "same_syntax", question: JUDGE_QUESTIONS.syntax, fault: "It changes the complexity of the syntax." },
];

/** A flag on a hedge or a stance joins the question that covers it, so that nothing is asked twice. */
function meaningPoints({ flags, latitude }: Case): Point[] {
  const point = (about: keyof typeof MEANING_QUESTIONS, fault: string, kind?: Flag["kind"]): Point => {
    const raised = flags.filter((flag) => flag.kind === kind);
    const hints = raised.map(({ subject }) => JUDGE_QUESTIONS[kind === "hedge" ? "hedge" : "stance"](subject));
    return {
      key: `same_${about}`,
      question: [MEANING_QUESTIONS[about], ...hints].join(" "),
      fault: raised.map((flag) => flag.fault).join(" ") || fault,
    };
  };
  return [
    point("polarity", "It reverses a claim.", "stance"),
    ...(latitude.waive?.includes("certainty") ? [] : [point("certainty", "It changes the certainty.", "hedge")]),
    point("force", "It changes the force."),
  ];
}

const FLAG_KEYS = { term: "same_term", dropped: "still_said", added: "already_said" } as const;

function flagPoints(flags: readonly Flag[]): Point[] {
  return (["action", "term", "dropped", "added"] as const).flatMap((kind) =>
    flags
      .filter((flag) => flag.kind === kind)
      .map((flag, index) => ({
        key: kind === "action" ? "same_action" : `${FLAG_KEYS[kind]}_${index + 1}`,
        question: JUDGE_QUESTIONS[kind](flag.subject),
        fault: flag.fault,
        flag,
      })),
  );
}

function standardPoints(hearing: Case): Point[] {
  const { original, reasons, flags, latitude, variety } = hearing;
  const points = reasons.map((reason, index) => ({
    key: `reason_${index + 1}`,
    question: JUDGE_QUESTIONS.reason(reason),
    fault: `It drops the reason "${reason}".`,
  }));
  // With no reason to ask about, or no predicate or word list for the rules, any text that names the right players would pass.
  if (points.length === 0 || !original.act || variety)
    points.push({ key: "same_point", question: JUDGE_QUESTIONS.point, fault: "It loses the original's point." });
  if (latitude.unmeasured)
    points.push({
      key: "in_style",
      question: JUDGE_QUESTIONS.style(latitude.instruction),
      fault: "It is not in the style that the instruction asks for.",
    });
  // A reply in plain text has no field that sets the rewrite apart from the rewriter's remarks.
  if (latitude.prompt)
    points.push({ key: "alone", question: JUDGE_QUESTIONS.alone, fault: "It holds the rewriter's own remarks." });
  return [...points, ...meaningPoints(hearing), ...flagPoints(flags), ...(latitude.paraphrase ? SAME_LEVEL : [])];
}

/** What the rules settle in standard English, and can't in a dialect or another language. */
function varietyPoints(variety: Variety, inScene?: boolean): Point[] {
  return [
    { key: "in_variety", question: VARIETY_QUESTIONS.isIn(variety), fault: `It is not in ${variety.name}.` },
    {
      key: "same_references",
      question: inScene ? SCENE_REFERENCES : SPAN_QUESTIONS.references,
      fault: "It changes whom or what something is said of.",
    },
    { key: "same_numbers", question: VARIETY_QUESTIONS.numbers, fault: "It changes a number." },
  ];
}

/** What the strict gate asks besides: every dimension that the arm neither varies nor waives. */
function spanPoints({ latitude, variety }: Case, inScene?: boolean): Point[] {
  const { waive = [], varies, instruction } = latitude;
  const free = [...waive, ...(varies ?? []), variety && "references", latitude.variety && "register"];
  const grammarFault = variety
    ? `A fluent speaker of ${variety.name} would not say it so.`
    : "It adds errors of grammar.";
  const questions = {
    ...SPAN_QUESTIONS,
    ...(inScene && { references: SCENE_REFERENCES }),
    ...(variety && { grammar: VARIETY_QUESTIONS.fluent(variety) }),
  };
  return Object.entries(questions)
    .filter(([dimension]) => !free.includes(dimension))
    .map(([dimension, question]) => ({
      key: `same_${dimension}`,
      question:
        !varies && (dimension === "politeness" || dimension === "register")
          ? JUDGE_QUESTIONS.apartFrom(instruction, question)
          : question,
      fault: dimension === "grammar" ? grammarFault : `It changes the ${dimension}.`,
    }));
}

export function pointsOf(hearing: Case, strict: boolean, inScene?: boolean): Point[] {
  return [
    ...standardPoints(hearing),
    ...(hearing.variety ? varietyPoints(hearing.variety, inScene) : []),
    ...(strict ? spanPoints(hearing, inScene) : []),
  ];
}
