import { isDeepStrictEqual } from "node:util";
import { nowhere, quote, refuse } from "@ceteris/input";
import { entryOf, type ModelEntry } from "@ceteris/models";
import { modelsIn } from "./cast";
import type { StudySpec } from "./spec";

const byName = (a: ModelEntry, b: ModelEntry): number => a.as.localeCompare(b.as, "en");

/** All that shapes a baseline game. A control must be played as its baseline was. */
function shaping(spec: StudySpec): Record<string, unknown> {
  const { game, options, seed, style, temperature, maxTokens, models } = spec;
  const cast = { "models.player": models.player, "models.seats": models.seats, "models.roles": models.roles };
  const entries = modelsIn(cast).flatMap(({ model }) => entryOf(model, spec) ?? []);
  return { game, options, seed, style, temperature, maxTokens, ...cast, entries: entries.sort(byName) };
}

/** The study that lends this one its stored games. Imported games are dealt from the study's own copies instead. */
export function lenderOf({ baseline, recorded }: Pick<StudySpec, "baseline" | "recorded">): string | undefined {
  return recorded ? undefined : baseline;
}

/** Refuses a study that can't stand on the games of `source`, which is finished. */
export function checkBaseline(spec: StudySpec, source: StudySpec): void {
  const fault = (cause: string): never => refuse(nowhere, ["baseline"], `${quote(source.name)} ${cause}`);
  if (source.baseline)
    fault(`has its games from ${quote(source.baseline)}. Name that ${source.recorded ? "collection" : "study"}.`);
  if (spec.games > source.games) fault(`has only ${source.games} games. Use no more, or extend it first.`);
  const theirs = shaping(source);
  for (const [key, ours] of Object.entries(shaping(spec))) {
    if (!isDeepStrictEqual(ours, theirs[key]))
      fault(`was played with ${key} ${JSON.stringify(theirs[key]) ?? "unset"}, so this study must have the same.`);
  }
}
