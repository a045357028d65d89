import { formQuestion } from "@ceteris/agents";
import type { Form } from "@ceteris/engine";
import type { Asker, Place, Question } from "@ceteris/models";

/** A model that is asked about a text, and where in its branch. */
export interface Respondent {
  asker: Asker;
  model: string;
  maxTokens: number;
  place: Place;
}

export interface Judge extends Respondent {
  /** A scene's passages are from no game. */
  inScene?: boolean;
}

/** The same context, for the calls of one part of its work. */
export function below<Context extends { place: Place }>(context: Context, segment: string): Context {
  return { ...context, place: { ...context.place, path: `${context.place.path}/${segment}` } };
}

type Asked = Pick<Question<unknown>, "kind" | "messages" | "simulate"> & { temperature?: number };

/** `T` is the shape that the form describes. Null when no valid answer came. */
export async function askForm<T>(respondent: Respondent, form: Form, asked: Asked): Promise<T | null> {
  const { asker, model, maxTokens, place } = respondent;
  const { kind, messages, simulate, temperature = 0 } = asked;
  const answer = await asker.ask(
    formQuestion<T>(form, { place, model, messages, temperature, maxTokens, kind, simulate }),
  );
  return answer.valid ? answer.value : null;
}

/** The same for a reply in plain text. Null when it was empty or cut off. */
export async function askText(respondent: Respondent, asked: Asked): Promise<string | null> {
  const { asker, model, maxTokens, place } = respondent;
  const answer = await asker.ask<string>({
    ...{ place, model, maxTokens, temperature: 0, ...asked },
    mode: "text",
    schema: () => ({}),
    check: (reply) =>
      typeof reply === "string" && reply.trim()
        ? { valid: true, value: reply }
        : { valid: false, reason: "The reply was empty." },
  });
  return answer.valid ? answer.value : null;
}
