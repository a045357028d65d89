import { MEASURES, type Measures, measureText, type Part } from "@ceteris/language";
import type { Environment } from "@ceteris/models";
import { batching } from "./batching";
import { type FrequencyScale, frequencyOf } from "./frequency-scale";
import { folderOf, installedIn, type OptionalPart, type Taken } from "./part";
import { OPTIONAL_PARTS } from "./parts";

export interface PartStatus {
  name: Part;
  label: string;
  available: boolean;
  /** What takes the measures, with its version; or, when the part isn't available, how to get it. */
  detail: string;
}

export interface Measurer {
  scale: FrequencyScale;
  parts(): Promise<PartStatus[]>;
  /** An optional part starts anew for each call, so pass all the texts at once. */
  measure(texts: readonly string[]): Promise<Measures[]>;
}

const LEXICAL: PartStatus = { name: "lexical", label: "Lexical", available: true, detail: "Comes with Ceteris." };
const NOTHING = Object.fromEntries(MEASURES.map(({ name }) => [name, null]));
/** spaCy needs about a gigabyte for this many, and LanguageTool a minute. */
const MOST_CHARACTERS = 100_000;

const takers = new Map<string, (texts: readonly string[]) => Promise<Taken[]>>();

function takerOf(part: OptionalPart, env: Environment): (texts: readonly string[]) => Promise<Taken[]> {
  const folder = folderOf(env, part.name);
  const key = JSON.stringify([folder, env.LANGUAGETOOL_URL]);
  const taker = takers.get(key) ?? batching((texts: readonly string[]) => part.take(folder, env, texts));
  takers.set(key, taker);
  return taker;
}

async function statusOf(part: OptionalPart, env: Environment): Promise<PartStatus> {
  const { name, label } = part;
  try {
    const holds = (await part.elsewhere?.(env)) ?? installedIn(folderOf(env, name));
    return { name, label, available: holds !== null, detail: holds ?? `Run "ceteris setup ${name}". ${part.needs}` };
  } catch (error) {
    return { name, label, available: false, detail: (error as Error).message };
  }
}

/** Adds a part's measures to each text that can have them, or else a note. */
async function addPart(part: OptionalPart, env: Environment, texts: readonly string[], all: Measures[]): Promise<void> {
  // A text with no lexical measures is too short or not English, and has a note already.
  const english = all.flatMap((measures, at) =>
    measures.frequency === null ? [] : { measures, text: texts[at] ?? "" },
  );
  const note = (those: typeof english, cause: string): void => {
    for (const { measures } of those) measures.notes.push(`${part.label}: ${cause}`);
  };
  if (english.length === 0) return;
  const { available, detail } = await statusOf(part, env);
  if (!available) return note(english, `not available. ${detail}`);
  const fitting = english.filter(({ text }) => text.length <= MOST_CHARACTERS);
  note(
    english.filter(({ text }) => text.length > MOST_CHARACTERS),
    `the text has over ${MOST_CHARACTERS.toLocaleString("en")} characters. Measure it in pieces.`,
  );
  if (fitting.length === 0) return;
  try {
    const taken = await takerOf(part, env)(fitting.map(({ text }) => text));
    for (const [at, each] of fitting.entries()) {
      Object.assign(each.measures, taken[at]);
      if (Object.values(taken[at] ?? {}).includes(null)) note([each], "the text has nothing to take one measure from.");
    }
  } catch (error) {
    note(fitting, `it failed (${(error as Error).message}). If it is broken, run "ceteris setup ${part.name}".`);
  }
}

/** Measures with whatever parts are present. It holds nothing open. */
export async function openMeasurer(env: Environment): Promise<Measurer> {
  const { scale, table } = await frequencyOf(env);
  return {
    scale,
    parts: async () => [LEXICAL, ...(await Promise.all(OPTIONAL_PARTS.map((part) => statusOf(part, env))))],
    async measure(texts): Promise<Measures[]> {
      const all = texts.map((text) => ({ ...NOTHING, ...measureText(text, table) }) as Measures);
      for (const part of OPTIONAL_PARTS) await addPart(part, env, texts, all);
      return all;
    },
  };
}
