// A first study from a file that was just dropped. Every guess is shown in a field, where it can be changed.

import type { Item, SceneInput } from "@ceteris/experiment";
import type { ParsedItems } from "@ceteris/features/study";
import { armName } from "../../../../format";
import type { Draft } from "../draft";
import { freeName, template, treatedTurn } from "./editing";

const SAMPLE = 200;
/** No interval can be had from fewer. */
const FEWEST_CLUSTERS = 6;
/** The share of their words that two wordings of one thing have in common, at the least. */
const ALIKE = 0.4;

const ORIGINAL = /(^|[^a-z])(orig(inal)?|control|base(line)?|standard|sae|neutral|plain|text|answer)$/i;
const CONTEXT = /(^|[^a-z])(question|context|prompt)$/i;
const CLUSTER = /cluster|group|topic/i;

/** The fields that hold one value, and so can fill a template or name a cluster. */
export function columnsOf(items: readonly Item[]): string[] {
  const cells = items.slice(0, SAMPLE).flatMap((item) => Object.entries(item));
  return [...new Set(cells.flatMap(([name, value]) => (typeof value === "object" ? [] : name)))];
}

const wordsIn = (value: unknown): string[] =>
  (typeof value === "string" && value.toLowerCase().match(/\p{L}+/gu)) || [];

function meanOver(items: readonly Item[], of: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + of(item), 0) / items.length;
}

function wordingsIn(all: readonly Item[]): { original?: string; others: string[]; context?: string } {
  const items = all.slice(0, SAMPLE);
  const lengthOf = (column: string): number => meanOver(items, (item) => wordsIn(item[column]).length);
  const worded = columnsOf(items).filter((column) => lengthOf(column) > 0);
  const long = worded.filter((column) => lengthOf(column) >= 2);
  const candidates = long.length >= 2 ? long : [...long, ...worded.filter((column) => !long.includes(column))];
  const context = candidates.length > 2 ? candidates.find((column) => CONTEXT.test(column)) : undefined;
  const texts = candidates.filter((column) => column !== context);
  const overlap = (a: string, b: string): number =>
    meanOver(items, (item) => {
      const [mine, theirs] = [new Set(wordsIn(item[a])), new Set(wordsIn(item[b]))];
      return [...mine].filter((word) => theirs.has(word)).length / Math.max(1, mine.size);
    });
  const alike = (a: string): string[] => texts.filter((b) => b !== a && overlap(a, b) >= ALIKE);
  const original = texts.find((column) => ORIGINAL.test(column)) ?? texts.find((a) => alike(a).length > 0) ?? texts[0];
  const others = original === undefined ? [] : alike(original);
  return { original, context, others: others.length > 0 ? others : texts.filter((b) => b !== original).slice(0, 1) };
}

/** Treating related items as independent gives false findings, so any column that groups them is taken. */
function clusterIn(items: readonly Item[], used: readonly (string | undefined)[]): string | undefined {
  const grouping = columnsOf(items).filter((column) => {
    const values = new Set(items.map((item) => item[column] ?? ""));
    return !used.includes(column) && !values.has("") && values.size >= FEWEST_CLUSTERS && values.size < items.length;
  });
  return grouping.find((column) => CLUSTER.test(column)) ?? grouping[0];
}

const slug = (text: string): string =>
  text
    .replace(/[^\p{L}\p{N}_]+/gu, "-")
    .replace(/^[-_]+|-+$/g, "")
    .slice(0, 56);

export function wordingArm(column: string, arms: Draft["arms"]): { name: string; say: string } {
  const name = freeName(slug(column) || "wording", [...arms.map(armName), "control", "positive_control", "na"]);
  return { name, say: template(column) };
}

/** The turns with `say` as a context turn before the treated one, in place of any that they had. */
export function withContext(scene: SceneInput, say: string | undefined): SceneInput["turns"] {
  const { turns = [] } = scene;
  const treated = Math.max(0, treatedTurn(scene));
  const speaker = treated > 0 ? (turns[0]?.speaker as string) : freeName("host", [scene.treat]);
  return [...(say ? [{ speaker, say }] : []), ...turns.slice(treated > 0 ? 1 : 0)];
}

function guessTexts(draft: Draft, scene: SceneInput, items: Item[]): Partial<Draft> {
  const { original, others, context } = wordingsIn(items);
  const treated = treatedTurn(scene);
  const say = original && template(original);
  const said = { ...scene, turns: scene.turns?.map((turn, index) => (index === treated ? { ...turn, say } : turn)) };
  const arms = draft.arms.filter((arm) => typeof arm === "string" || !arm.say);
  for (const column of others) arms.push(wordingArm(column, arms));
  const turns = treated <= 1 ? withContext(said, context && template(context)) : said.turns;
  const cluster = clusterIn(items, [original, ...others]);
  return { arms, contrasts: undefined, scene: { ...scene, turns, cluster } };
}

function guessConversations(scene: SceneInput, { items, conversations }: ParsedItems): Partial<Draft> {
  const [{ field = "", speakers = [] } = {}] = conversations;
  const treat = speakers.includes(scene.treat) ? scene.treat : (speakers.find((name) => name !== "system") ?? "user");
  return { scene: { ...scene, conversation: field, treat, cluster: clusterIn(items, [field]) } };
}

/** What a dropped file changes. Where it has the fields that are in use already, that is only the items. */
export function guessed(draft: Draft, old: SceneInput, parsed: ParsedItems, fileName: string): Partial<Draft> {
  const { items, conversations } = parsed;
  const scene = { ...old, items };
  const named = draft.name === "my-study" && { name: slug(fileName.replace(/\.\w+$/, "")) || draft.name };
  const fits = scene.turns
    ? columnsOf(items).some((column) => scene.turns?.[treatedTurn(scene)]?.say?.includes(template(column)))
    : conversations.some(({ field }) => field === scene.conversation);
  const chosen = fits ? { scene } : scene.turns ? guessTexts(draft, scene, items) : guessConversations(scene, parsed);
  return { ...named, games: undefined, ...chosen };
}
