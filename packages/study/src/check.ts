import type { Game } from "@ceteris/engine";
import { GAMES } from "@ceteris/games";
import { armFault, armName, BUILT_IN_ARMS } from "@ceteris/wording";
import { z } from "zod";
import { checkDesign, checkTests } from "./check-design";
import { type Locate, parseInput, quote, refuse, suggest } from "./issues";
import { resolveArm } from "./plugins/registry";
import { withRefinerContrasts } from "./refiner/pairs";
import { CONTROL, LIMITS, type PlaySpec, POSITIVE_CONTROL, playFields, type StudySpec, studySchema } from "./spec";

/** A generous guess, used only to refuse a study that is too large before it starts. */
const UNITS_PER_GAME = 12;

const nowhere: Locate = () => "";

export function gameNamed(name: string, locate: Locate = nowhere): Game {
  const names = GAMES.map((game) => game.name);
  return (
    GAMES[names.indexOf(name)] ?? refuse(locate, ["game"], `there is no game ${quote(name)}. ${suggest(name, names)}`)
  );
}

/** A preset is spelled out, so that a study keeps its rules even if the preset is ever corrected. */
export function optionsOf(
  game: Game,
  { preset, ...own }: Record<string, unknown>,
  locate: Locate = nowhere,
): Record<string, unknown> {
  const presets = Object.keys(game.presets ?? {});
  if (preset !== undefined && !presets.includes(preset as string)) {
    const help = presets.length > 0 ? suggest(String(preset), presets) : "It has none.";
    refuse(locate, ["options", "preset"], `${game.title} has no preset ${quote(String(preset))}. ${help}`);
  }
  const options = { ...game.presets?.[preset as string], ...own };
  return parseInput(game.options, options, locate, ["options"]) as Record<string, unknown>;
}

function checkArms(
  { arms, contrasts, options }: Pick<StudySpec, "arms" | "contrasts" | "options">,
  game: Game,
  locate: Locate,
): void {
  const builtIn = BUILT_IN_ARMS.map(({ name }) => name);
  const names = arms.map(armName);
  for (const [index, arm] of arms.entries()) {
    const name = armName(arm);
    const fault = (cause: string): never => refuse(locate, ["arms", index], cause);
    if (name.toLowerCase() === CONTROL) fault(`every study has a "${CONTROL}" already; set how many with "controls".`);
    if (/^na$|\.$/i.test(name)) fault(`${quote(name)} would be misread in a table of outcomes; choose another name.`);
    if (name.toLowerCase() === POSITIVE_CONTROL)
      fault('the positive control has a setting of its own: write "positiveControl: 0.25" for a quarter of the units.');
    const misfit = armFault(arm, { game, options }, suggest);
    if (misfit) refuse(locate, ["arms", index, ...misfit.path], misfit.cause);
    if (typeof arm !== "string" && builtIn.includes(name))
      fault(`${quote(name)} is a built-in arm; give yours another name.`);
    if (names.findIndex((other) => other.toLowerCase() === name.toLowerCase()) < index)
      fault(`${quote(name)} is listed twice.`);
  }
  for (const [index, pair] of contrasts.entries()) {
    const stranger = pair.find((name) => name !== CONTROL && !names.includes(name));
    if (stranger !== undefined)
      refuse(
        locate,
        ["contrasts", index],
        `the study has no arm ${quote(stranger)}. ${suggest(stranger, [...names, CONTROL])}`,
      );
    if (pair[0] === pair[1]) refuse(locate, ["contrasts", index], "compares an arm with itself.");
  }
}

/** Checks everything that needs no provider, and fills in the defaults. */
export function checkStudy(input: unknown, locate: Locate = nowhere): StudySpec {
  const given = parseInput(studySchema, input, locate);
  const arms = given.arms.map(resolveArm);
  const parsed = { ...given, arms, contrasts: withRefinerContrasts(arms, given.contrasts) };
  const game = gameNamed(parsed.game, locate);
  const options = optionsOf(game, parsed.options, locate);
  checkArms({ ...parsed, options }, game, locate);
  checkDesign({ ...parsed, options }, game, locate);
  const listeners = parsed.models.listeners?.length ?? 1;
  const replays =
    parsed.games * UNITS_PER_GAME * listeners * (parsed.arms.length * parsed.replicates + parsed.controls);
  if (replays > LIMITS.replays) {
    refuse(
      locate,
      ["games"],
      `the study would take about ${replays} replays, and the limit is ${LIMITS.replays}. Use fewer games, arms or replicates.`,
    );
  }
  const { player, rewriter = player, judge = rewriter } = parsed.models;
  const models = { ...parsed.models, player, rewriter, judge };
  return { ...parsed, options, models, ...checkTests(parsed, game, locate) };
}

const playSchema = z.strictObject({
  ...playFields,
  models: studySchema.shape.models.unwrap().omit({ listeners: true, rewriter: true }),
});

export function checkPlay(input: unknown): PlaySpec {
  const parsed = parseInput(playSchema, input);
  return { ...parsed, options: optionsOf(gameNamed(parsed.game), parsed.options) };
}
