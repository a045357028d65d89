import { type Form, record } from "@ceteris/engine";
import { askForm } from "../ask";
import { judgePrompt, reasonsPrompt } from "../prompts";
import { judgeAt, type RewriteContext } from "../rewrite-context";
import { clears, judgementOf, spansOf } from "../simulated/judging";
import { reasonsIn } from "../simulated/reasons";
import { type Case, pointsOf } from "./points";

export const UNANSWERED = "The judge gave no valid answer.";

const MOST_SPANS = 12;
const REASONS = record({ reasons: { type: "list", item: { type: "text" }, min: 0, max: 6 } });
const SPAN = record({ original: { type: "text", optional: true }, rewrite: { type: "text", optional: true } });
const SPANS: Form = { type: "list", item: SPAN, min: 1, max: MOST_SPANS };

/** The reasons that an original gives. They are listed once, so that every rewrite of it faces the same questions. */
export async function listReasons(context: RewriteContext, text: string): Promise<string[]> {
  const listed = await askForm<{ reasons: string[] }>(judgeAt(context, "reasons"), REASONS, {
    kind: "reasons",
    messages: reasonsPrompt(text, context.inScene),
    simulate: () => ({ reasons: reasonsIn(text) }),
  });
  return listed?.reasons ?? [];
}

/** The judge's reasons to refuse a rewrite; none if it passes. The strict judge aligns the texts before it answers. */
export async function judgeRewrite(context: RewriteContext, hearing: Case): Promise<string[]> {
  const { original, rewrite, reasons, latitude, variety } = hearing;
  const strict = context.gate === "strict";
  const points = pointsOf(hearing, strict, context.inScene);
  const form = record({
    ...(strict && { spans: SPANS }),
    ...Object.fromEntries(points.map(({ key }): [string, Form] => [key, { type: "boolean" }])),
  });
  const simulate = (): unknown => {
    const answerTo = judgementOf(original.text, rewrite, reasons);
    return {
      ...(strict && { spans: spansOf(original.text, rewrite, MOST_SPANS) }),
      ...Object.fromEntries(points.map(({ key, flag }) => [key, flag ? clears(flag, rewrite) : answerTo(key)])),
    };
  };
  const answer = await askForm<Record<string, unknown>>(judgeAt(context, "judge"), form, {
    kind: strict ? "span_judgement" : "judgement",
    messages: judgePrompt(original.text, rewrite, points, {
      waive: latitude.waive,
      spans: strict ? MOST_SPANS : 0,
      inScene: context.inScene,
      variety,
    }),
    simulate,
  });
  if (!answer) return [UNANSWERED];
  return points.filter(({ key }) => !answer[key]).map(({ fault }) => fault);
}
