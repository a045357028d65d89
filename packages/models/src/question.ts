import type { Question } from "./call";
import { entryOf, type WithEntries } from "./entry";

/** What a question's calls are stored and counted under. */
export function nameOf({ model, entry }: Pick<Question<unknown>, "model" | "entry">): string {
  return entry?.as ?? model;
}

/** A reading and a score sample nothing, so their temperature and their cap are part of the method. */
export function isSampling({ mode }: Pick<Question<unknown>, "mode">): boolean {
  return mode !== "read" && mode !== "score";
}

export function withChanges<T, Changes extends object>(question: Question<T>, changes: Changes): Question<T> & Changes {
  const { mode, place, model, entry, messages, tools, temperature, maxTokens, kind } = question;
  return {
    ...{ mode, place, model, entry, messages, tools, temperature, maxTokens, kind },
    schema: question.schema.bind(question),
    check: question.check.bind(question),
    simulate: question.simulate.bind(question),
    ...changes,
  };
}

/** A question that names an entry, with that entry's model and settings filled in. */
export function withEntry<T>(question: Question<T>, entries: WithEntries["entries"]): Question<T> {
  const entry = question.entry ? undefined : entryOf(question.model, { entries });
  if (!entry) return question;
  const { model, temperature = question.temperature, maxTokens = question.maxTokens } = entry;
  return withChanges(question, { model, entry, ...(isSampling(question) && { temperature, maxTokens }) });
}
