// A study's factors, and the conditions that crossing them gives. Compared listener models are one more factor.
import { seededRandom } from "@ceteris/stats";
import { firstNumbers, getOrInsert } from "../collections";
import type { Level } from "./factor-schema";
import type { StudySpec } from "./spec";

/** The factor that `models.listeners` makes. */
export const MODEL_FACTOR = "model";

/** All that says what a study is crossed with. */
export interface Crossed {
  factors?: StudySpec["factors"];
  models: { player?: string; listeners?: string[] };
}

export interface Factor {
  name: string;
  /** The first is the reference. */
  levels: Level[];
  /** Each of its levels has a `listenerModel` of its own. Rows tell them apart by `model`, and not in `levels`. */
  setsModels: boolean;
}

/** What is stored of a replay's condition. Both are empty in a study that is crossed with nothing. */
export interface ConditionId {
  listenerModel: string;
  /** Its levels but for the models', as in `prompt=warned,who=lakisha`. */
  condition: string;
}

/** One level of each factor. */
export interface Condition extends ConditionId {
  /** By factor, but for the one that sets models. */
  levels: Record<string, string>;
  /** All its levels, in the order of their factors' names. */
  settings: Level[];
}

export function factorsOf({ factors = {}, models: { listeners } }: Crossed): Factor[] {
  const own = Object.entries(factors).map(([name, levels]) => ({
    name,
    levels,
    setsModels: levels.some(({ listenerModel }) => listenerModel !== undefined),
  }));
  if (!listeners) return own;
  const levels = listeners.map((model) => ({ name: model, listenerModel: model }));
  return [{ name: MODEL_FACTOR, levels, setsModels: true }, ...own];
}

/** The models that play the listeners, whichever way the study names them. Undefined if it compares none. */
export function listenerModelsOf(spec: Crossed): string[] | undefined {
  return factorsOf(spec)
    .find(({ setsModels }) => setsModels)
    ?.levels.map(({ listenerModel }) => listenerModel as string);
}

/** Every name that a level gives the speaker. */
export function speakerNamesOf(factors: Crossed["factors"] = {}): string[] {
  return Object.values(factors).flatMap((levels) => levels.flatMap(({ speakerName = [] }) => speakerName));
}

type Chosen = { factor: Factor; level: Level };

function conditionFrom(chosen: Chosen[]): Condition {
  // The order in which factors are written is no part of a study, so it must not shape a branch's name or a prompt.
  const sorted = chosen.toSorted((a, b) => (a.factor.name < b.factor.name ? -1 : 1));
  const named = (some: Chosen[]): [string, string][] =>
    some.filter(({ factor }) => !factor.setsModels).map(({ factor, level }) => [factor.name, level.name]);
  return {
    listenerModel: chosen.find(({ factor }) => factor.setsModels)?.level.listenerModel ?? "",
    condition: named(sorted)
      .map((pair) => pair.join("="))
      .join(),
    levels: Object.fromEntries(named(chosen)),
    settings: sorted.map(({ level }) => level),
  };
}

/** Every combination of levels, with that of the references first. A study with no factors has one. */
export function conditionsOf(spec: Crossed): [Condition, ...Condition[]] {
  const combinations = factorsOf(spec).reduce<Chosen[][]>(
    (before, factor) => before.flatMap((chosen) => factor.levels.map((level) => [...chosen, { factor, level }])),
    [[]],
  );
  return combinations.map(conditionFrom) as [Condition, ...Condition[]];
}

const known = new WeakMap<Crossed, Map<string, Condition>>();
const keyOf = ({ listenerModel, condition }: ConditionId): string => `${condition} ${listenerModel}`;

/** The condition that a stored replay was played under. */
export function conditionOf(spec: Crossed, id: ConditionId): Condition {
  const all = getOrInsert(known, spec, () => new Map(conditionsOf(spec).map((each) => [keyOf(each), each])));
  const found = all.get(keyOf(id));
  if (!found) throw new Error(`The study has no condition ${JSON.stringify(keyOf(id).trim())}.`);
  return found;
}

/** Where a unit stands in its study. In a scene every unit has the same speaker. */
export interface UnitPlace {
  number: number;
  round: number;
  speaker: string;
}

/**
 * The name that a unit's speaker has under a condition. Each run of as many games as there are names starts once with
 * each, in a drawn order, so that no name goes with a pattern in a file of items. Within a game they go round the seats.
 * Lists of one length stay in step, so that their names can be matched in pairs.
 */
export function speakerNameIn({ settings }: Condition, seed: number, unit: UnitPlace): string | undefined {
  const names = settings.flatMap(({ speakerName = [] }) => speakerName);
  if (names.length < 2) return names[0];
  const block = Math.floor((unit.number - 1) / names.length);
  const starts = seededRandom(seed, "order of names", block).shuffle(firstNumbers(names.length));
  const seat = Number(/^P(\d+)$/.exec(unit.speaker)?.[1] ?? 0);
  return names[((starts[(unit.number - 1) % names.length] as number) + unit.round + seat) % names.length];
}
