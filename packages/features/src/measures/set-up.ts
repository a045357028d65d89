import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { InputError, quote, suggest } from "@ceteris/input";
import type { Environment } from "@ceteris/models";
import { OPTIONAL_PARTS } from "./measurer";
import { folderOf, installedIn, receiptIn } from "./part";

export interface SetUp {
  part: string;
  folder: string;
  holds: string;
}

const SAMPLE = "I think that she left because the others had voted.";

/** Installs an optional part under CETERIS_HOME and tries it. One that is there and works is kept. */
export async function setUpPart(env: Environment, name: string, options: { model?: string }): Promise<SetUp> {
  const names = OPTIONAL_PARTS.map((each) => each.name);
  const part = OPTIONAL_PARTS.find((each) => each.name === name.toLowerCase());
  if (!part) throw new InputError(`There is no part ${quote(name)}. ${suggest(name, [...names, "trainer"])}`);
  if (options.model !== undefined && part.name !== "cola") throw new InputError('--model is only for "cola".');
  const folder = folderOf(env, part.name);
  // With no settings, it is the installed part that answers, and no server elsewhere.
  const attempt = (): Promise<unknown> => part.take(folder, {}, [SAMPLE]);

  const held = installedIn(folder);
  if (held && options.model === undefined && (await attempt().catch(() => null)))
    return { part: part.name, folder, holds: held };
  const aside = `${folder}.before`;
  try {
    // An environment can't be moved into place, so the old one steps aside until the new one works.
    await rm(held ? aside : folder, { recursive: true, force: true });
    if (held) await rename(folder, aside);
    await mkdir(folder, { recursive: true });
  } catch (error) {
    throw new InputError(`CETERIS_HOME can't hold the part: ${(error as Error).message}`);
  }
  try {
    const holds = await part.install(folder, options);
    await attempt();
    await writeFile(receiptIn(folder), `${holds}\n`);
    await rm(aside, { recursive: true, force: true });
    return { part: part.name, folder, holds };
  } catch (error) {
    await rm(folder, { recursive: true, force: true });
    if (held) await rename(aside, folder);
    throw new InputError(`Can't set up ${part.name}. ${(error as Error).message}`);
  }
}
