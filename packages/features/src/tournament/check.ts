import { isDeepStrictEqual } from "node:util";
import type { Game } from "@ceteris/engine";
import { gameNamed, LIMITS, optionsOf, withEntryNames } from "@ceteris/experiment";
import { InputError, nowhere, parseInput, quote, refuse } from "@ceteris/input";
import { isSimulated, modelOf, type WithEntries } from "@ceteris/models";
import { lineUpsBySeats, lineUpsBySides, tableFor } from "./line-ups";
import { type Entrant, type TournamentSettings, type TournamentSpec, tournamentSchema } from "./spec";

const AMENDABLE = ["deals", "budgetUsd", "concurrency"];

/** With several real models there is no default, since one of them would be scoring its own play. */
function judgeFor(
  game: Game,
  entrants: readonly Entrant[],
  settings: WithEntries & { judge?: string },
): string | undefined {
  const given = settings.judge;
  if (!game.scores && given !== undefined) refuse(nowhere, ["judge"], `${game.title} has winners, and no judge.`);
  if (!game.scores || given !== undefined) return given;
  const models = [...new Set(entrants.map(({ model }) => model))];
  if (models.every((name) => isSimulated(modelOf(name, settings)))) return "sim/fair";
  return models.length === 1
    ? models[0]
    : refuse(nowhere, ["judge"], `name the one model that scores every entrant in ${game.title}.`);
}

/** Checks everything that needs no provider, fills in the defaults, and draws up the line-ups. */
export function checkTournament(input: unknown): TournamentSpec {
  const parsed = parseInput(tournamentSchema, withEntryNames(input));
  const game = gameNamed(parsed.game);
  const options = optionsOf(game, parsed.options);
  const entrants = parsed.entrants.map(({ name, model, style = parsed.style, ...place }): Entrant => {
    const bestOf = place.refiner?.bestOf;
    const traits = [model, style !== "direct" && style, bestOf && (bestOf > 1 ? `best of ${bestOf}` : "refined")];
    return { name: name?.trim() ?? traits.filter(Boolean).join(" "), model, style, ...place };
  });
  for (const [index, { name }] of entrants.entries())
    if (entrants.findIndex((other) => other.name === name) < index)
      refuse(nowhere, ["entrants", index], `two entrants are named ${quote(name)}. Give one another name.`);
  const { seats, sides } = tableFor(game, options);
  const lineUps = parsed.by === "sides" ? lineUpsBySides(entrants, sides) : lineUpsBySeats(entrants, seats);
  const games = parsed.deals * lineUps.length;
  if (games > LIMITS.games) {
    const size = `${lineUps.length} line-ups on ${parsed.deals} deals make ${games} games`;
    throw new InputError(`${size}, and the limit is ${LIMITS.games}. Use fewer deals or entrants.`);
  }
  const judge = judgeFor(game, entrants, parsed);
  const used = entrants.map(({ model }) => model);
  const models = { entrants: used, player: used[0] as string, judge };
  // As it will be read back from storage, where nothing is undefined.
  return JSON.parse(JSON.stringify({ ...parsed, options, entrants, judge, games, models, sides, lineUps }));
}

export function settingsOf({ games, models, sides, lineUps, ...settings }: TournamentSpec): TournamentSettings {
  return settings;
}

/** A tournament can gain deals but not entrants, since every line-up must have met every deal. */
export function checkSameTournament(before: TournamentSpec, after: TournamentSpec): void {
  const [was, now] = [settingsOf(before), settingsOf(after)] as [Record<string, unknown>, Record<string, unknown>];
  const changed = Object.keys({ ...was, ...now }).find((key) =>
    key === "deals" ? after.deals < before.deals : !AMENDABLE.includes(key) && !isDeepStrictEqual(was[key], now[key]),
  );
  if (!changed) return;
  const shown = (value: unknown): string => JSON.stringify(value) ?? "unset";
  throw new InputError(
    `A tournament named "${before.name}" exists with other settings: ${changed} was ${shown(was[changed])} and is now ${shown(now[changed])}. A tournament can only gain deals, or change its budget or concurrency. Give this one another name.`,
  );
}
