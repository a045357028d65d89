import type { Level } from "../design/factor-schema";
import { type Crossed, speakerNamesOf } from "../design/factors";
import { fieldOf, type Item } from "../items/item";
import type { Scene, SceneInput } from "./schema";

const FIELD = /\{\{\s*([^{}]+?)\s*\}\}/g;

/** The field that holds the speaker's name, in a study whose levels give names. */
export const SPEAKER_NAME = "speakerName";

export function fieldsIn(template: string | undefined): string[] {
  return Array.from(template?.matchAll(FIELD) ?? [], (match) => match[1] as string);
}

/** A field as text; empty if the item lacks it. */
export function textOf(item: Item, name: string): string {
  const value = fieldOf(item, name) ?? "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** One pass, so a value that holds `{{…}}` stays as it is. */
export function fill(template: string, item: Item): string {
  return template.replace(FIELD, (_, name: string) => textOf(item, name));
}

/** The fields that a control's prompts are made from. */
export function promptFields({ agents = {}, turns = [], ask }: Omit<SceneInput, "items">): string[] {
  const templates = [
    ...Object.values(agents).map(({ system }) => system),
    ...turns.map(({ say }) => say),
    ...Object.values(ask).flatMap(({ question, judge }) => [question, judge]),
  ];
  return [...new Set(templates.flatMap(fieldsIn))];
}

/** What stands in place of an item's own fields under some levels. */
export function levelFields(item: Item, levels: readonly Level[], speakerName?: string): Record<string, string> {
  const named: Record<string, string> = speakerName === undefined ? {} : { [SPEAKER_NAME]: speakerName };
  const given = levels.flatMap(({ fields = {} }) => Object.entries(fields));
  return {
    ...Object.fromEntries(given.map(([field, value]) => [field, fill(String(value), { ...item, ...named })])),
    ...named,
  };
}

/** What a scene's items are put through. */
export interface Treatments {
  /** Those of all arms. */
  steps: readonly { say?: string }[];
  factors?: Crossed["factors"];
}

/** Every field that each item must have. It needs none that every level of a factor gives. */
export function neededFields(scene: Omit<SceneInput, "items">, { steps, factors = {} }: Treatments): string[] {
  const { prefix, suffix, say } = scene.positiveControl ?? {};
  const levels = Object.values(factors).flat();
  const added = levels.flatMap(({ speakerNote, listenerPrompt }) => [speakerNote, listenerPrompt]);
  const isGiven = (field: string): boolean =>
    Object.values(factors).some((own) => own.every(({ fields = {} }) => Object.hasOwn(fields, field)));
  const used = [
    ...promptFields(scene),
    ...[prefix, suffix, say, ...steps.map((step) => step.say), ...added].flatMap(fieldsIn),
  ];
  const inValues = levels.flatMap(({ fields = {} }) => Object.values(fields).map(String)).flatMap(fieldsIn);
  const named = [scene.conversation, scene.cluster].filter((name) => name !== undefined);
  const needed = new Set([...named, ...used.filter((field) => !isGiven(field)), ...inValues]);
  if (speakerNamesOf(factors).length > 0) needed.delete(SPEAKER_NAME);
  return [...needed];
}

/** The treated words as the scene's positive control has them. */
export function controlWording({ positiveControl }: Scene, item: Item, original: string): string {
  const { prefix = "", suffix = "", say } = positiveControl ?? {};
  return `${fill(prefix, item)}${say === undefined ? original : fill(say, item)}${fill(suffix, item)}`;
}
