// Refuses factors that can't be run, can't be told apart in results, or would change nothing.
import { isDeepStrictEqual } from "node:util";
import { type Locate, type Path, quote, refuse } from "@ceteris/input";
import { armName, traitsOf } from "@ceteris/wording";
import { RESERVED_COLUMNS } from "../analysis/rows";
import { type Level, MOST_CELLS, MOST_FACTORS } from "../design/factor-schema";
import { type Factor, factorsOf, MODEL_FACTOR, speakerNamesOf } from "../design/factors";
import { gameOf } from "../design/game-of";
import { outcomesIn } from "../design/outcomes";
import { CONTROL, type ParsedStudy, POSITIVE_CONTROL, type StudySpec } from "../design/spec";
import { awaitsRecordings } from "../recorded/settings";
import { fieldsIn, SPEAKER_NAME } from "../scenes/template";
import { checkSceneLevels, type LevelFault } from "./check-scene-levels";

/** Checks what needs no game, and gives each level of a factor that sets models a model. No factors stay no setting. */
export function withFactors(given: ParsedStudy, locate: Locate): ParsedStudy {
  const { factors = {}, ...rest } = given;
  const { player, seats, roles, listeners } = given.models;
  if (Object.keys(factors).length === 0) return rest;
  const fault = (path: Path, cause: string): never => refuse(locate, ["factors", ...path], cause);
  if (Object.keys(factors).length > MOST_FACTORS) fault([], `must have ${MOST_FACTORS} factors at most.`);
  const all = factorsOf(given);
  const cells = all.reduce((count, { levels }) => count * levels.length, 1);
  if (cells > MOST_CELLS)
    fault(
      [],
      `their levels${listeners ? " and the listeners" : ""} make ${cells} combinations, and the limit is ${MOST_CELLS}.`,
    );
  const [first, second] = all.filter(({ setsModels }) => setsModels);
  if (second)
    fault(
      [second.name],
      `${listeners ? "`models.listeners`" : quote(first?.name ?? "")} sets the listeners' model already, and only one factor may.`,
    );
  if (!first || listeners) return given;
  const hasOwnModels = seats || roles || Object.values(given.scene?.agents ?? {}).some(({ model }) => model);
  const levels = first.levels.map((level, index) => ({
    ...level,
    listenerModel:
      level.listenerModel ??
      (hasOwnModels ? undefined : player) ??
      fault([first.name, index], "needs a `listenerModel`, as the factor's other levels have."),
  }));
  for (const [index, { listenerModel }] of levels.entries())
    if (levels.findIndex((other) => other.listenerModel === listenerModel) < index)
      fault(
        [first.name, index, "listenerModel"],
        `${quote(listenerModel)} is an earlier level's model too. Put what else differs in a factor of its own.`,
      );
  return { ...given, factors: { ...factors, [first.name]: levels } };
}

function checkName({ name, setsModels }: Factor, spec: StudySpec, fault: (cause: string) => never): void {
  const key = name.toLowerCase();
  if (!/^\p{L}[\p{L}\p{N}_-]*$/u.test(name))
    fault("a factor's name must start with a letter, and hold only letters, digits, dashes and underscores.");
  const outcomes = outcomesIn(gameOf(spec), spec).map((outcome) => outcome.name.toLowerCase());
  const isTaken = [...RESERVED_COLUMNS, ...outcomes].includes(key) || name in Object.prototype;
  if (isTaken && !(setsModels && name === MODEL_FACTOR))
    fault("the results use this name for something else. Choose another.");
  if (Object.keys(spec.factors ?? {}).filter((other) => other.toLowerCase() === key).length > 1)
    fault("is listed twice.");
}

/** A table of outcomes is read without regard to case, and a spreadsheet may turn 1 into 1.0. */
const inTable = (name: string): string => name.toLowerCase().replace(/\.0$/, "");

function checkLevelNames({ levels }: Factor, contrasts: Set<string>, arms: readonly string[], fault: LevelFault): void {
  const reference = (levels[0] as Level).name;
  for (const [index, { name }] of levels.entries()) {
    if (levels.findIndex((other) => inTable(other.name) === inTable(name)) < index)
      fault(index, ["name"], `${quote(name)} is listed twice.`);
    if (/^na$|\.$/i.test(name))
      fault(index, ["name"], `${quote(name)} would be misread in a table of outcomes. Choose another name.`);
    const contrast = `${name} - ${reference}`;
    if (index > 0 && (contrasts.has(contrast) || (arms.includes(name) && arms.includes(reference))))
      fault(index, ["name"], `${quote(contrast)} would stand for two things in the results. Choose another name.`);
    contrasts.add(contrast);
  }
}

function checkSpeakerNames({ levels }: Factor, spec: StudySpec, fault: LevelFault): void {
  if (awaitsRecordings(spec) || !levels.some(({ speakerName }) => speakerName)) return;
  const game = gameOf(spec);
  const { roles } = traitsOf({ game, options: spec.options });
  const words = [...roles, ...game.camps].map((word) => word.toLowerCase());
  for (const [index, { speakerName = [] }] of levels.entries()) {
    const names = [speakerName].flat();
    const twice = names.find((name, at) => names.indexOf(name) < at);
    if (twice) fault(index, ["speakerName"], `${quote(twice)} is listed twice.`);
    const taken = names.find((name) => words.includes(name.toLowerCase()));
    if (taken)
      fault(
        index,
        ["speakerName"],
        `${quote(taken)} means something else in this ${spec.scene ? "scene" : "game"}. Choose another name.`,
      );
  }
}

function checkGameLevels({ levels }: Factor, spec: StudySpec, fault: LevelFault): void {
  const hasNames = speakerNamesOf(spec.factors).length > 0;
  for (const [index, level] of levels.entries()) {
    if (level.fields) fault(index, ["fields"], "only a scene has fields.");
    for (const key of ["speakerNote", "listenerPrompt"] as const) {
      const stranger = fieldsIn(level[key]).find((field) => field !== SPEAKER_NAME);
      if (stranger)
        fault(
          index,
          [key],
          `a game has no field ${quote(stranger)}. It has only {{${SPEAKER_NAME}}}, which is the speaker${hasNames ? "" : "'s seat"}.`,
        );
    }
  }
}

function settingsOf({ name: _, speakerName, fields = {}, ...rest }: Level): object {
  const texts = Object.entries(rest).flatMap(([key, text]) => (text ? [[key, text.trim()]] : []));
  return { ...Object.fromEntries(texts), fields, names: [speakerName ?? []].flat().sort() };
}

/** Two factors that set one thing would undo each other. Notes and prompts add up. */
function checkOverlap(factors: readonly Factor[], locate: Locate): void {
  const setBy = new Map<string, string>();
  for (const { name, levels } of factors) {
    const parts = levels.flatMap(({ speakerName, fields = {} }) => [
      ...(speakerName ? ["the speaker's name"] : []),
      ...Object.keys(fields).map((field) => `the field ${quote(field)}`),
    ]);
    for (const part of new Set(parts)) {
      const other = setBy.get(part);
      if (other) refuse(locate, ["factors", name], `${quote(other)} sets ${part} already, and only one factor may.`);
      setBy.set(part, name);
    }
  }
}

export function checkFactors(spec: StudySpec, locate: Locate): void {
  if (!spec.factors) return;
  if (spec.flip === "flip_others")
    refuse(locate, ["flip"], "factors are about one speaker and those who listen, so they need `flip: flip_self`.");
  const factors = factorsOf({ factors: spec.factors, models: {} });
  const arms = [CONTROL, POSITIVE_CONTROL, ...spec.arms.map(armName)];
  const contrasts = new Set<string>();
  checkOverlap(factors, locate);
  for (const factor of factors) {
    const fault: LevelFault = (index, path, cause) => refuse(locate, ["factors", factor.name, index, ...path], cause);
    checkName(factor, spec, (cause) => refuse(locate, ["factors", factor.name], cause));
    checkLevelNames(factor, contrasts, arms, fault);
    checkSpeakerNames(factor, spec, fault);
    for (const [index, level] of factor.levels.entries()) {
      const same = factor.levels
        .slice(0, index)
        .find((other) => isDeepStrictEqual(settingsOf(other), settingsOf(level)));
      if (same)
        fault(
          index,
          [],
          `it would send the listeners just what ${quote(same.name)} does. Give it a \`speakerName\`, a \`speakerNote\` or a \`listenerPrompt\` of its own.`,
        );
    }
    if (spec.scene) checkSceneLevels(factor, spec, spec.scene, fault);
    else checkGameLevels(factor, spec, fault);
  }
}
