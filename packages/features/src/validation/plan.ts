import { hash } from "node:crypto";
import type { Game } from "@ceteris/engine";
import { clustersOf, groupBy, inTurn, nounsOf, playFields, type StudySpec } from "@ceteris/experiment";
import { InputError, nowhere, quote, refuse } from "@ceteris/input";
import { armName, isRewritten, stepsOf } from "@ceteris/wording";
import { isForeignScene, leftOutNotes, speechIn } from "./english";
import { readLabelled } from "./labelled";
import { legible } from "./legible";
import { drawPassages, type NumberedGame, treatedPassages } from "./passages";
import { pricesWith } from "./price";
import { PARTS, type Part, type ScoringSettings, type ValidationSettings, type ValidationSpec } from "./settings";
import { utterancesToLabel } from "./spoken";
import { type Delivered, drawRewrites } from "./strategies";
import type { Work } from "./work";

/** What a validation reads. */
export interface Material {
  name: string;
  /** Null for games that belong to no study, such as imported ones. */
  study: StudySpec | null;
  actOf: Game["actOf"];
  games: readonly NumberedGame[];
  /** How many finished games there are, read or not. */
  finished: number;
  delivered: readonly Delivered[];
}

export interface ValidationWork {
  spec: ValidationSpec;
  /** A task's name holds a hash of all that decides its result, so an earlier task of that name can stand for it. */
  tasks: { name: string; input: Work }[];
}

const NEED_ARMS: readonly Part[] = ["listeners", "politeness"];
const NEED_PASSAGES: readonly Part[] = ["passages", "listeners", "cefr"];
const NEED_ENGLISH: readonly Part[] = ["cefr", "politeness"];

export function partsFor(study: StudySpec | null): Part[] {
  if (isForeignScene(study)) return PARTS.filter((part) => part !== "natural" && !NEED_ENGLISH.includes(part));
  return PARTS.filter((part) => (study ? !study.scene || part !== "natural" : !NEED_ARMS.includes(part)));
}

/** The first `most` games. A scene's file may be sorted, so its items are taken from each cluster in turn. */
export function gamesToRead<Game extends { number: number }>(
  study: StudySpec | null,
  finished: readonly Game[],
  most: number,
): Game[] {
  if (!study?.scene) return finished.slice(0, most);
  const clusters = clustersOf(study.scene, study.factors);
  return inTurn([...groupBy(finished, ({ number }) => clusters[number - 1]).values()]).slice(0, most);
}

function nameOf({ rewriting, judge, seed, maxTokens }: ValidationSpec, work: Work): string {
  const digest = (...decisive: unknown[]): string =>
    hash("sha256", JSON.stringify([seed, maxTokens, decisive])).slice(0, 12);
  if (work.part === "passages")
    return `passage/g${work.item.game}/${work.item.seat}/${digest(work.item, rewriting?.gate)}`;
  const { text, speaker, phase } = work.item;
  const remark = [judge, text, speaker, phase];
  if (work.part === "politeness")
    return `rewrite/${work.item.arm}/${digest(remark, work.item.condition, work.item.original)}`;
  return `${work.part === "natural" ? `natural/g${work.item.game}/${work.item.id}` : `line ${work.item.line}`}/${digest(remark)}`;
}

type Draft = Pick<ValidationSpec, "parts" | "judge" | "listeners" | "rewriting" | "models" | "file" | "notes">;

function planOf(
  subject: string,
  draft: Draft,
  settings: ValidationSettings | ScoringSettings,
  work: readonly Work[],
): ValidationWork {
  if (work.length === 0) throw new InputError([`${subject} has nothing to validate.`, ...draft.notes].join(" "));
  const study = draft.rewriting;
  const budgetUsd = settings.budgetUsd === undefined ? (study?.budgetUsd ?? null) : settings.budgetUsd;
  const entries = study?.entries && { entries: study.entries };
  const prices = pricesWith(
    { models: draft.models, ...entries, prices: study?.prices ?? {}, budgetUsd },
    settings.price,
  );
  const maxTokens = settings.maxTokens ?? playFields.maxTokens.parse(study?.maxTokens);
  const concurrency = settings.concurrency ?? playFields.concurrency.parse(study?.concurrency);
  const rewriting = study && { ...study, maxTokens };
  const spec: ValidationSpec = {
    ...draft,
    rewriting,
    games: 0,
    seed: settings.seed,
    maxTokens,
    concurrency,
    budgetUsd,
    prices,
    ...entries,
  };
  return { spec, tasks: work.map((input) => ({ name: nameOf(spec, input), input })) };
}

function partsOf({ name, study }: Material, asked: readonly Part[] = partsFor(study)): Part[] {
  const barred = asked.find((part) => !partsFor(study).includes(part));
  const cause = study
    ? barred === "natural"
      ? `counts strategies by role and trust in free play, and ${quote(name)} is a scene`
      : `is for English, and ${quote(name)} is in ${study.scene?.language}`
    : `needs a study's arms, and ${quote(name)} has none`;
  if (barred) refuse(nowhere, ["parts"], `"${barred}" ${cause}. Its parts are: ${partsFor(study).join(", ")}.`);
  return PARTS.filter(
    (part) => asked.includes(part) || (part === "passages" && asked.some((each) => NEED_PASSAGES.includes(each))),
  );
}

export function planValidation(material: Material, settings: ValidationSettings): ValidationWork {
  const { name, study, games, finished } = material;
  const { seed } = settings;
  const parts = partsOf(material, settings.parts);
  const has = (part: Part): boolean => parts.includes(part);
  const judge = settings.judge ?? study?.models.judge;
  const judges = has("cefr") || has("politeness") || has("natural");
  if (judges && !judge)
    refuse(nowhere, ["judge"], `${quote(name)} has no judge of its own, so name a model as provider/model.`);
  const listeners = has("listeners") ? [...new Set(settings.listeners ?? [judge as string])] : [];

  const work: Work[] = [];
  const notes = leftOutNotes(study);
  if (finished === 0) notes.push(`No ${nounsOf(study ?? {}).item} has finished.`);
  if (games.length < finished && (has("passages") || has("natural")))
    notes.push(
      study?.scene
        ? `Passages come from ${games.length} of the ${finished} finished items, taken from each cluster in turn.`
        : `Passages and natural play come from the first ${games.length} of ${finished} finished games.`,
    );
  if (has("passages")) {
    const drawn = study?.scene
      ? treatedPassages(games, clustersOf(study.scene, study.factors), settings.passages)
      : drawPassages(games, settings.passages, seed);
    for (const item of drawn.passages) work.push({ part: "passages", item });
    notes.push(...drawn.notes);
  }
  if (has("politeness")) {
    const foreign = study?.arms.map(armName).filter((arm) => speechIn(study, arm) === "foreign") ?? [];
    const english = material.delivered.filter(({ arm }) => !foreign.includes(arm));
    const sample = drawRewrites(english, settings.rewrites, seed);
    const drawn = legible(sample, ({ text }) => text, "rewrites drawn");
    for (const item of drawn.kept) work.push({ part: "politeness", item });
    notes.push(...(material.delivered.length > 0 ? drawn.notes : ["No replay has delivered a rewrite to label."]));
  }
  if (has("natural")) {
    const drawn = utterancesToLabel(games, material.actOf);
    for (const item of drawn.kept) work.push({ part: "natural", item });
    notes.push(...drawn.notes);
  }

  const rewriting = study && { ...study, gate: settings.gate };
  const rewrites = has("passages") && study?.arms.some((arm) => isRewritten(arm) || stepsOf(arm)[0]?.refiner);
  const models = {
    ...(rewrites && study && { rewriter: study.models.rewriter, gate: study.models.judge }),
    ...(judges && { judge: judge as string }),
    ...(has("listeners") && { listeners }),
  };
  const draft = { parts, judge: judges ? (judge as string) : "", listeners, rewriting, models, file: null, notes };
  return planOf(quote(name), draft, settings, work);
}

export function planScoring(text: string, fileName: string, settings: ScoringSettings): ValidationWork {
  const { file, rows, notes } = readLabelled(text, fileName, settings);
  const { judge } = settings;
  const draft: Draft = { parts: ["labels"], judge, listeners: [], rewriting: null, models: { judge }, file, notes };
  const work = rows.map((item): Work => ({ part: "labels", item }));
  return planOf(fileName, draft, settings, work);
}
