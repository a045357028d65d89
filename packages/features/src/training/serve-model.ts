import { basename, dirname, resolve } from "node:path";
import { InputError, quote } from "@ceteris/input";
import type { Context } from "@ceteris/runner";
import { findAdapter } from "./folders";

export interface Served {
  url: string;
  models: string[];
}

/** Each adapter's folder by its served name. It is given as `NAME=ADAPTER`, or alone to keep its run's or folder's name. */
export async function findAdapters(context: Context, given: readonly string[]): Promise<Record<string, string>> {
  const found = new Map<string, string>();
  for (const each of given) {
    const [, chosen, adapter = each] = /^([\w.-]+)=(.+)$/.exec(each) ?? [];
    const path = resolve(adapter);
    const name = chosen ?? basename(basename(path) === "adapter" ? dirname(path) : path);
    if (name === "base" || found.has(name))
      throw new InputError(`Two models would be named ${quote(name)}. Name one yourself, as NAME=${adapter}.`);
    found.set(name, await findAdapter(context, adapter));
  }
  return Object.fromEntries(found);
}
