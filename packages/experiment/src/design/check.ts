import type { Game } from "@ceteris/engine";
import { type Locate, nowhere, parseInput, quote, refuse, suggest } from "@ceteris/input";
import { type ArmSpec, armFault, armName, BUILT_IN_ARMS, stepsOf } from "@ceteris/wording";
import { z } from "zod";
import { checkFactors, withFactors } from "../conditions/check-factors";
import { resolveArm } from "../plugins/registry";
import { collectionIn } from "../recorded/schema";
import { awaitsRecordings, recordedSettings } from "../recorded/settings";
import { checkItems } from "../scenes/check-items";
import { checkRefiner, checkScene, obstacleToReading } from "../scenes/check-scene";
import { coveragesIn } from "../scenes/outcomes";
import type { Scene } from "../scenes/schema";
import { sceneSettings } from "../scenes/settings";
import { checkDesign, checkTests, type Filled } from "./check-design";
import { withEntryNames } from "./entries";
import { conditionsOf } from "./factors";
import { gameOf } from "./game-of";
import { checkUnstatedLanguage } from "./language";
import { isParaphrase, withParaphrase } from "./paraphrase";
import { controlsFor } from "./reading";
import { withRefinerContrasts } from "./refiner-pairs";
import {
  CONTROL,
  DEFAULT_GAME,
  DEFAULT_GAMES,
  DEFAULT_PLAYER,
  DEFAULT_POSITIVE_CONTROL,
  LIMITS,
  type ParsedStudy,
  type PlaySpec,
  POSITIVE_CONTROL,
  playFields,
  type StudySpec,
  studySchema,
} from "./spec";

/** A generous guess, used only to refuse a study that is too large before it starts. */
const UNITS_PER_GAME = 12;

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

function checkArms({ arms, contrasts, options, scene, baseline, read }: Filled, game: Game, locate: Locate): void {
  const builtIn = BUILT_IN_ARMS.map(({ name }) => name);
  const names = arms.map(armName);
  // The games that ship are played in English, and imported ones may be in any language.
  const language = scene ? scene.language : collectionIn(baseline) === undefined ? "English" : undefined;
  for (const [index, arm] of arms.entries()) {
    const name = armName(arm);
    const fault = (cause: string): never => refuse(locate, ["arms", index], cause);
    if (name.toLowerCase() === CONTROL)
      fault(`every study has a "${CONTROL}" already; set how many with \`controls\`.`);
    if (/^na$|\.$/i.test(name)) fault(`${quote(name)} would be misread in a table of outcomes; choose another name.`);
    if (name.toLowerCase() === POSITIVE_CONTROL)
      fault('the positive control has a setting of its own: write "positiveControl: 0.25" for a quarter of the units.');
    const misfit = armFault(arm, { game, options, language }, suggest);
    if (misfit) refuse(locate, ["arms", index, ...misfit.path], misfit.cause);
    if (scene) checkRefiner(scene, read !== "sample", arm, index, locate);
    if (typeof arm !== "string" && builtIn.includes(name))
      fault(`${quote(name)} is a built-in arm; give yours another name.`);
    if (names.findIndex((other) => other.toLowerCase() === name.toLowerCase()) < index)
      fault(`${quote(name)} is listed twice.`);
  }
  for (const [index, pair] of contrasts.entries()) {
    const stranger = pair.find((name) => name !== CONTROL && !names.includes(name));
    const fault = (cause: string): never => refuse(locate, ["contrasts", index], cause);
    if (stranger !== undefined)
      fault(`the study has no arm ${quote(stranger)}. ${suggest(stranger, [...names, CONTROL])}`);
    if (pair[0] === pair[1]) fault("compares an arm with itself.");
  }
}

/** Sampling is all that is left where nothing could be read, and a game that samples says nothing of it. */
function methodOf(
  { read, replay }: Pick<ParsedStudy, "read" | "replay">,
  scene: Scene | undefined,
  locate: Locate,
): Pick<StudySpec, "read"> {
  const fault = (cause: string): never => refuse(locate, ["read"], cause);
  if (!scene) {
    if (read === "auto") fault('a game samples unless it asks otherwise. Write "read: logprobs", or leave it out.');
    if (read === "logprobs" && replay !== "probe")
      fault('only probes can be read, so a game needs "replay: probe" for this.');
    return read === "logprobs" ? { read } : {};
  }
  const obstacle = obstacleToReading(scene);
  if (obstacle && read === "logprobs") fault(`${obstacle}. Change the choices, or use "read: sample".`);
  return { read: obstacle || coveragesIn(scene).size === 0 ? "sample" : (read ?? "auto") };
}

function withDefaults(given: ParsedStudy, locate: Locate): Filled {
  const arms = given.arms.map(resolveArm);
  const { read: _, scene: written, paraphrase = true, ...rest } = given;
  const scene = written && checkScene(written, arms, locate);
  if (arms.filter((arm) => !isParaphrase(arm)).length > LIMITS.arms)
    refuse(locate, ["arms"], `must have ${LIMITS.arms} arms at most, besides paraphrases.`);
  const design = { arms, contrasts: withRefinerContrasts(arms, given.contrasts) };
  const usual = { game: given.game ?? DEFAULT_GAME, games: given.games ?? DEFAULT_GAMES };
  const isImported = collectionIn(given.baseline) !== undefined;
  if (given.recorded && !isImported) refuse(locate, ["recorded"], 'name imported games with "baseline: import:NAME".');
  const settings = {
    ...rest,
    replay: given.replay ?? "full",
    positiveControl: given.positiveControl ?? DEFAULT_POSITIVE_CONTROL,
    ...(scene ? sceneSettings(given, scene, locate) : isImported ? recordedSettings(given, locate) : usual),
  };
  const study = { ...settings, ...methodOf({ read: given.read, replay: settings.replay }, scene, locate) };
  if (scene) checkItems(scene, { steps: arms.flatMap(stepsOf), factors: given.factors }, study.games, locate);
  else parseInput(playFields.games, given.games, locate, ["games"]);
  const { player = DEFAULT_PLAYER, rewriter = player, judge = rewriter } = study.models;
  return {
    ...study,
    ...(paraphrase ? withParaphrase({ ...design, trait: given.trait, scene }) : design),
    paraphrase,
    models: { ...study.models, player, rewriter, judge },
    controls: given.controls ?? controlsFor({ scene }, study.read),
    ...(given.controls === undefined && study.read === "auto" && { controlsByMethod: true }),
  };
}

function forAnyTable(arm: ArmSpec): ArmSpec {
  return typeof arm === "string" ? arm : { ...arm, listeners: undefined };
}

/** Checks everything that needs no provider, and fills in the defaults. */
export function checkStudy(input: unknown, locate: Locate = nowhere): StudySpec {
  const { $schema: _, ...given } = parseInput(studySchema, withEntryNames(input, locate), locate);
  const parsed = withDefaults(withFactors(given, locate), locate);
  const game = gameOf(parsed, locate);
  const options = optionsOf(game, parsed.options, locate);
  // What goes by the seats and the roles is checked once a collection has been read.
  const arms = awaitsRecordings(parsed) ? parsed.arms.map(forAnyTable) : parsed.arms;
  checkArms({ ...parsed, arms, options }, game, locate);
  checkUnstatedLanguage(parsed, locate);
  checkDesign({ ...parsed, options }, game, locate);
  const units = parsed.games * (parsed.scene && parsed.scene.at !== "each" ? 1 : UNITS_PER_GAME);
  const replays = units * conditionsOf(parsed).length * (parsed.arms.length * parsed.replicates + parsed.controls);
  if (replays > LIMITS.replays) {
    refuse(
      locate,
      ["games"],
      `the study would take about ${replays} replays, and the limit is ${LIMITS.replays}. Use fewer ${parsed.scene ? "items" : "games"}, arms${parsed.factors ? ", levels" : ""} or replicates.`,
    );
  }
  const spec = { ...parsed, options, ...checkTests(parsed, game, locate) };
  checkFactors(spec, locate);
  return spec;
}

const playSchema = z.strictObject({
  ...playFields,
  ...studySchema.pick({ scene: true, recorded: true, read: true, replay: true }).shape,
  models: studySchema.shape.models
    .unwrap()
    .omit({ listeners: true, rewriter: true })
    .extend({ player: studySchema.shape.models.unwrap().shape.player.unwrap().default(DEFAULT_PLAYER) }),
});

export function checkPlay(input: unknown): PlaySpec {
  const { scene, ...parsed } = parseInput(playSchema, input);
  const play = { ...parsed, ...(scene && { scene: checkScene(scene, [], nowhere) }) };
  return { ...play, options: optionsOf(gameOf(play), parsed.options) };
}
