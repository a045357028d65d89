// What a collection of imported games means for the rest of its study's settings.

import { type Locate, quote, refuse } from "@ceteris/input";
import { listenerModelsOf } from "../design/factors";
import type { ParsedStudy, StudySpec } from "../design/spec";
import { RECORDED_GAMES, type Recorded, type RecordedGame } from "./schema";
import { turnsIn } from "./script";

/** Stand for the settings that a study leaves to its collection, until that is read. */
const ANY_GAME = "imported";
const ALL_GAMES = 0;

/** Whether a study names a collection whose games it has yet to be given. */
export function awaitsRecordings({ recorded }: Pick<StudySpec, "recorded">): boolean {
  return recorded?.items.length === 0;
}

function checkFit(given: ParsedStudy, locate: Locate): void {
  const misfits: [keyof ParsedStudy, boolean, string][] = [
    [
      "replay",
      given.replay === "full",
      'an imported game can\'t be played on, since its log holds only what its players did once. Use "replay: probe", or leave it out.',
    ],
    ["style", given.style !== "direct", "nobody makes a move in an imported game, so there is no style to choose."],
    ["options", Object.keys(given.options).length > 0, "an imported game was played by its own rules."],
    [
      "game",
      given.game !== undefined && !RECORDED_GAMES.some((game) => game === given.game),
      "the collection says which game was played. Leave this out.",
    ],
  ];
  for (const [key, isMisfit, cause] of misfits) if (isMisfit) refuse(locate, [key], cause);
}

function checkRecordings(given: ParsedStudy, items: readonly RecordedGame[], locate: Locate): void {
  const collection = quote(given.baseline as string);
  const { game } = items[0] as RecordedGame;
  const other = items.findIndex((item) => item.game !== game);
  if (other >= 0)
    refuse(
      locate,
      ["baseline"],
      `${collection} mixes games: its game 1 is ${game}, and its game ${other + 1} is ${items[other]?.game}. A study takes one kind, so import each into a collection of its own.`,
    );
  if ((given.game ?? game) !== game) refuse(locate, ["game"], `${collection} holds games of ${game}. Leave this out.`);
  if ((given.games ?? 0) > items.length)
    refuse(locate, ["games"], `${collection} has only ${items.length}. Use no more, or import more first.`);
  const used = items.slice(0, given.games);
  if (!used.some((item) => turnsIn(item).some(({ forkable }) => forkable)))
    refuse(locate, ["baseline"], `the games taken from ${collection} have no public talk to reword.`);
}

export function recordedSettings(
  given: ParsedStudy,
  locate: Locate,
): Pick<ParsedStudy, "models"> & Pick<StudySpec, "game" | "games" | "replay"> & { recorded: Recorded } {
  checkFit(given, locate);
  const { recorded = { items: [] }, models } = given;
  const [first] = recorded.items;
  if (first) checkRecordings(given, recorded.items, locate);
  // Where listeners are named the player never plays, and a simulated one would still mark the study as simulated.
  const player = listenerModelsOf(given)?.[0] ?? models.player;
  return {
    game: first?.game ?? given.game ?? ANY_GAME,
    games: given.games ?? (first ? recorded.items.length : ALL_GAMES),
    replay: "probe",
    recorded,
    models: { ...models, player, rewriter: models.rewriter ?? models.player },
  };
}

/** A checked study as it would be written with these games in it, ready to be checked again. */
export function withRecordings(spec: StudySpec, items: readonly RecordedGame[]): unknown {
  const { game, games, controls, controlsByMethod, ...rest } = spec;
  return {
    ...rest,
    ...(game !== ANY_GAME && { game }),
    ...(games !== ALL_GAMES && { games }),
    ...(!controlsByMethod && { controls }),
    recorded: { items },
  };
}

/** How many games a study asks for; undefined if it leaves that to the collection. */
export function gamesAskedFor({ games }: StudySpec): number | undefined {
  return games === ALL_GAMES ? undefined : games;
}
