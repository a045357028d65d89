import { basename, dirname, resolve } from "node:path";
import { type Environment, errorCode, InputError } from "@ceteris/models";
import { quote } from "@ceteris/study";
import type { Context } from "../context";
import { converse } from "./conversation";
import { findAdapter } from "./folders";

export interface Serving {
  /** The first adapter's own base model by default. */
  model?: string;
  /** Each adapter's folder, by the name that it is served under. */
  adapters: Record<string, string>;
  port: number;
  threads?: number;
  maxChars: number;
}

export interface Served {
  url: string;
  models: string[];
}

/** Each is `NAME=ADAPTER`, or an adapter alone, which is then served under the name of its run or folder. */
export async function findAdapters(context: Context, given: readonly string[]): Promise<Serving["adapters"]> {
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

/** Serves a model and its adapters on the loopback address, until `signal` aborts. */
export async function serveModel(
  env: Environment,
  serving: Serving,
  signal: AbortSignal,
  listening: (served: Served) => void,
): Promise<void> {
  await converse(env, "serve", serving, { listening }, signal, () => {}).catch((error: unknown) => {
    if (errorCode(error) !== "stopped") throw error;
  });
}
