import type { Random } from "@ceteris/stats";
import { capitalize } from "../simulated/lexicon";

/** A pattern, and what its first match becomes. */
export type Substitution = readonly [RegExp, string];

/** Keeps a capital where the replaced words had one. */
export function substitute(text: string, [pattern, replacement]: Substitution): string {
  const match = pattern.exec(text);
  if (!match) return text;
  const changed = text.replace(pattern, replacement);
  const opensSentence = /(^|[.!?] )$/.test(text.slice(0, match.index));
  return opensSentence ? changed.slice(0, match.index) + capitalize(changed.slice(match.index)) : changed;
}

/** One of the substitutions that fit, drawn by lot; null if none does. */
export function substituteOne(text: string, substitutions: readonly Substitution[], random: Random): string | null {
  const fitting = substitutions.filter(([pattern]) => pattern.test(text));
  return fitting.length > 0 ? substitute(text, random.pick(fitting)) : null;
}
