import { dirname, resolve } from "node:path";
import { InputError, type Locate, parseInput, quote, readText, refuse } from "@ceteris/input";
import { z } from "zod";
import { factorsSchema } from "../design/factor-schema";
import type { StudyInput } from "../design/spec";
import { ITEMS_BYTES, readItems } from "../items/read-items";
import { MOST_ITEMS, sceneSchema } from "./schema";
import { neededFields } from "./template";

const wording = z.object({ say: z.string().optional() }).catch({});
const wordings = z
  .array(z.union([z.object({ steps: z.array(wording) }).transform(({ steps }) => steps), wording]))
  .transform((arms) => arms.flat())
  .catch([]);

async function readTools(path: string, name: string): Promise<unknown[]> {
  const text = await readText(path, ITEMS_BYTES);
  let read: unknown;
  try {
    read = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${name}: this is not valid JSON. ${(error as Error).message}.`);
  }
  if (!Array.isArray(read)) throw new InputError(`${name}: it must hold a list of tools.`);
  return read;
}

/** A study with the files that its scene names read into it. Faults in an item are then located in the item's file. */
export async function withSceneFiles(
  study: StudyInput,
  namePath: string,
  locate: Locate,
): Promise<{ study: StudyInput; locate: Locate }> {
  if (!study.scene) return { study, locate };
  const { items, tools } = parseInput(sceneSchema, study.scene, locate, ["scene"]);
  const beside = (name: string): string => resolve(dirname(namePath), name);
  const scene = { ...study.scene };
  if (typeof tools === "string") scene.tools = await readTools(beside(tools), tools);
  if (typeof items !== "string") return { study: { ...study, scene }, locate };
  const factors = parseInput(factorsSchema.optional(), study.factors, locate, ["factors"]);
  const file = await readItems(
    beside(items),
    items,
    neededFields(scene, { steps: wordings.parse(study.arms), factors }),
  );
  if (file.items.length > MOST_ITEMS)
    throw new InputError(`${items}: it has ${file.items.length} items, and the limit is ${MOST_ITEMS}.`);
  return {
    study: { ...study, scene: { ...scene, items: file.items } },
    locate: (path) =>
      path[0] === "scene" && path[1] === "items" ? (file.places[Number(path[2])] ?? items) : locate(path),
  };
}

/** A study with the files that its scene names replaced by lists. A browser knows only the last part of a file's path. */
export function withSceneLists(study: StudyInput, lists: Record<string, unknown[]>, locate: Locate): StudyInput {
  const given = (["items", "tools"] as const).flatMap((key) => {
    const path = study.scene?.[key];
    if (typeof path !== "string") return [];
    const name = path.split(/[/\\]/).at(-1) as string;
    if (!Object.hasOwn(lists, name))
      refuse(
        locate,
        ["scene", key],
        `${quote(name)} has not been given. Drop it on the form for your own texts or conversations first.`,
      );
    return [[key, lists[name]]];
  });
  return given.length > 0 ? { ...study, scene: { ...study.scene, ...Object.fromEntries(given) } } : study;
}
