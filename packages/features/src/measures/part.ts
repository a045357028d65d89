import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { MeasureName, Part } from "@ceteris/language";
import type { Environment } from "@ceteris/models";
import { homeOf } from "@ceteris/runner";

export type OptionalName = Exclude<Part, "lexical">;

export type Taken = Partial<Record<MeasureName, number | null>>;

export interface OptionalPart {
  name: OptionalName;
  label: string;
  /** What `ceteris setup` needs and costs. */
  needs: string;
  /** Fills the folder, and says what it holds. */
  install(folder: string, options: { model?: string }): Promise<string>;
  /** What takes the measures in place of an installed part, if the settings name one. Throws if it doesn't answer. */
  elsewhere?(env: Environment): Promise<string | null>;
  take(folder: string, env: Environment, texts: readonly string[]): Promise<Taken[]>;
}

export function folderOf(env: Environment, name: OptionalName): string {
  return resolve(homeOf(env), "parts", name);
}

/** It says what the folder holds, and is written last, so that a set-up which was cut off doesn't count. */
export function receiptIn(folder: string): string {
  return join(folder, "installed.txt");
}

export function installedIn(folder: string): string | null {
  return existsSync(receiptIn(folder)) ? readFileSync(receiptIn(folder), "utf8").trim() : null;
}
