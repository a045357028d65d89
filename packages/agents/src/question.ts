import { checkAnswer, type Form, type Json } from "@ceteris/engine";
import type { Checked, Question } from "@ceteris/models";
import { schemaOf } from "./schema";

/** A question whose schema and check come from one form. `T` is the shape that the form describes. */
export function formQuestion<T = Json>(form: Form, question: Omit<Question<T>, "schema" | "check">): Question<T> {
  return {
    ...question,
    schema: (variant) => schemaOf(form, variant),
    check: (answer) => checkAnswer(form, answer) as Checked<T>,
  };
}
