import { formQuestion } from "@ceteris/agents";
import { type Form, record } from "@ceteris/engine";
import { below, type Desk } from "../desk";
import { JUDGE_QUESTIONS, judgePrompt, reasonsPrompt } from "../prompts";
import { reasonsIn } from "../simulated/reasons";

interface Point {
  key: string;
  question: string;
  /** Why the rewrite is refused if the judge says no. */
  fault: string;
}

export interface Case {
  original: string;
  rewrite: string;
  reasons: readonly string[];
  flaggedAction: string | null;
  paraphrase: boolean;
}

const REASONS = record({ reasons: { type: "list", item: { type: "text" }, min: 0, max: 6 } });

const SAME_LEVEL: readonly Point[] = [
  { key: "same_vocabulary", question: JUDGE_QUESTIONS.vocabulary, fault: "It changes the vocabulary level." },
  { key: "same_repetition", question: JUDGE_QUESTIONS.repetition, fault: "It changes the amount of repetition." },
  { key: "same_syntax", question: JUDGE_QUESTIONS.syntax, fault: "It changes the complexity of the syntax." },
];

/** The reasons that an original gives. They are listed once, so that every rewrite of it faces the same questions. */
export async function listReasons(desk: Desk, text: string): Promise<string[]> {
  const { asker, judge, maxTokens, place } = below(desk, "reasons");
  const simulate = (): unknown => ({ reasons: reasonsIn(text) });
  const listed = await asker.ask(
    formQuestion<{ reasons: string[] }>(REASONS, {
      place,
      model: judge,
      messages: reasonsPrompt(text),
      temperature: 0,
      maxTokens,
      kind: "reasons",
      simulate,
    }),
  );
  return listed.valid ? listed.value.reasons : [];
}

function pointsOf({ reasons, flaggedAction, paraphrase }: Case): Point[] {
  const points = reasons.map((reason, index) => ({
    key: `reason_${index + 1}`,
    question: JUDGE_QUESTIONS.reason(reason),
    fault: `It drops the reason "${reason}".`,
  }));
  // With no reason to ask about, any text that names the right players would pass.
  if (points.length === 0)
    points.push({ key: "same_point", question: JUDGE_QUESTIONS.point, fault: "It loses the original's point." });
  if (flaggedAction)
    points.push({
      key: "same_action",
      question: JUDGE_QUESTIONS.action(flaggedAction),
      fault: `It changes the action (${flaggedAction}).`,
    });
  return paraphrase ? [...points, ...SAME_LEVEL] : points;
}

/** The judge's reasons to refuse a rewrite; none if it passes. */
export async function judgeRewrite(desk: Desk, hearing: Case): Promise<string[]> {
  const { asker, judge, maxTokens, place } = below(desk, "judge");
  const points = pointsOf(hearing);
  const form = record(Object.fromEntries(points.map(({ key }): [string, Form] => [key, { type: "boolean" }])));
  const messages = judgePrompt(hearing.original, hearing.rewrite, points);
  const simulate = (): unknown =>
    Object.fromEntries(
      points.map(({ key }) => [key, !key.startsWith("reason") || reasonsIn(hearing.rewrite).length > 0]),
    );
  const answer = await asker.ask(
    formQuestion<Record<string, boolean>>(form, {
      place,
      model: judge,
      messages,
      temperature: 0,
      maxTokens,
      kind: "judgement",
      simulate,
    }),
  );
  if (!answer.valid) return ["The judge gave no valid answer."];
  return points.filter(({ key }) => !answer.value[key]).map(({ fault }) => fault);
}
