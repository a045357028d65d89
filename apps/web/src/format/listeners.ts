import type { StudySpec } from "@ceteris/experiment";

/** The models that play the listeners, whether `models.listeners` or a factor names them. Undefined if none does. */
export function listenersOf({ models, factors = {} }: Pick<StudySpec, "models" | "factors">): string[] | undefined {
  const named = Object.values(factors).flatMap((levels) => levels.flatMap(({ listenerModel }) => listenerModel ?? []));
  return named.length > 0 ? named : models.listeners;
}
