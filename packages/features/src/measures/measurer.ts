import { type FrequencyTable, MEASURES, type Measures, measurePartSchema, measureText } from "@ceteris/language";
import type { Environment } from "@ceteris/models";
import { threaded } from "@ceteris/runner";
import { z } from "zod";
import { batching } from "./batching";
import { type FrequencyScale, frequencyOf } from "./frequency-scale";
import { LANGUAGETOOL } from "./languagetool";
import { folderOf, installedIn, type OptionalPart, type Taken } from "./part";
import { COLA, SYNTAX } from "./python-parts";

export const partStatusSchema = z.object({
  name: measurePartSchema,
  label: z.string(),
  available: z.boolean(),
  /** What takes the measures, with its version; or, when the part isn't available, how to get it. */
  detail: z.string(),
});
type PartStatus = z.output<typeof partStatusSchema>;

export interface Measurer {
  scale: FrequencyScale;
  parts(): Promise<PartStatus[]>;
  /** An optional part starts anew for each call, so pass all the texts at once. */
  measure(texts: readonly string[]): Promise<Measures[]>;
}

export const OPTIONAL_PARTS: readonly OptionalPart[] = [SYNTAX, LANGUAGETOOL, COLA];
const LEXICAL: PartStatus = { name: "lexical", label: "Lexical", available: true, detail: "Comes with Ceteris." };
const NOTHING = Object.fromEntries(MEASURES.map(({ name }) => [name, null]));
/** spaCy needs about a gigabyte for this many, and LanguageTool a minute. */
const MOST_CHARACTERS = 100_000;

export const TEXT_MEGABYTES = 16;
export const TEXT_BYTES = TEXT_MEGABYTES * 1024 * 1024;
/** More characters than this would hold up the server for a noticeable time. */
const MANY_CHARACTERS = 500_000;

function lexicalMeasures(texts: readonly string[], table?: FrequencyTable): Measures[] {
  const tooLong = { words: 0, notes: [`The text is larger than ${TEXT_MEGABYTES} MB. Measure it in pieces.`] };
  // A character takes a byte at least, so the text of any file within the limit is measured, whatever its encoding.
  return texts.map(
    (text) => ({ ...NOTHING, ...(text.length > TEXT_BYTES ? tooLong : measureText(text, table)) }) as Measures,
  );
}

const ofLongTexts = threaded("lexical measures", lexicalMeasures);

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
  const long = english.filter(({ text }) => text.length > MOST_CHARACTERS);
  note(long, `the text has over ${MOST_CHARACTERS.toLocaleString("en")} characters. Measure it in pieces.`);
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
      const isLong = texts.reduce((sum, text) => sum + text.length, 0) > MANY_CHARACTERS;
      const all = isLong ? await ofLongTexts.inThread([texts, table]) : lexicalMeasures(texts, table);
      for (const part of OPTIONAL_PARTS) await addPart(part, env, texts, all);
      return all;
    },
  };
}
