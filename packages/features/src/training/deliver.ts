import { access, constants, cp, mkdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { InputError, quote } from "@ceteris/input";
import type { Services } from "@ceteris/runner";
import { folderOf, holdsAdapter, type Training } from "./folders";
import type { Outcome } from "./method";
import { detailOf } from "./views";

const RESULT = "result.json";
const ADAPTERS = ["adapter", "impostor"];

export interface Delivered extends Outcome {
  name: string;
  status: "done";
  /** Null for a method that trains nothing. */
  adapter: string | null;
}

/** Makes the folder before any work is done, and keeps another run's adapter from being replaced. */
export async function reserveFolder(out: string, name: string): Promise<void> {
  try {
    await mkdir(out, { recursive: true });
    await access(out, constants.W_OK);
  } catch (error) {
    throw new InputError(`--out: ${quote(out)} can't be written to: ${(error as Error).message}`);
  }
  const owner = await readFile(join(out, RESULT), "utf8")
    .then((text) => JSON.parse(text).name ?? null)
    .catch((error) => (error.code === "ENOENT" ? undefined : null));
  const isEmpty = owner === undefined && !ADAPTERS.some((part) => holdsAdapter(join(out, part)));
  if (owner !== name && !isEmpty)
    throw new InputError(`--out: ${quote(out)} holds the result of something else. Choose another folder.`);
}

/** Copies a finished run's adapters out of its own folder, with its recipe, metrics and result. */
export async function deliver(services: Services, run: Training, out: string): Promise<Delivered> {
  const { name, recipe, outcome, adapter, metrics } = await detailOf(services, run);
  const result = {
    name,
    status: "done",
    adapter: adapter && resolve(out, "adapter"),
    ...(outcome as Outcome),
  } as const;
  // The result comes first, since it is what marks the folder as this run's.
  await writeFile(join(out, RESULT), `${JSON.stringify({ ...result, recipe, metrics }, null, 2)}\n`);
  for (const part of ADAPTERS) {
    const [from, to] = [join(folderOf(services.env, run), part), resolve(out, part)];
    if (holdsAdapter(from) && from !== to) await cp(from, to, { recursive: true });
  }
  return result;
}
