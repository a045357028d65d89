// What a site must not hold. Every string in it passes through here, so it doesn't matter which reply quotes what.

import { homedir } from "node:os";
import { listenerModelsOf, type StudySpec } from "@ceteris/experiment";
import { literal } from "@ceteris/language";
import type { Environment } from "@ceteris/models";
import { type Context, homeOf, ROOT } from "@ceteris/runner";
import { type Run, withItems } from "@ceteris/store";

export type Censor = (text: string) => string;

const LEFT_OUT = "[left out]";
const MESSAGE_LEFT_OUT = "[This message is left out of a shared study, since it may name a server.]";

const SECRET_SETTING =
  /_(API_KEY|BASE_URL)$|^(DATABASE|REDIS|LANGUAGETOOL)_URL$|^(CETERIS|HF)_TOKEN$|^HF_ENDPOINT$|^\w+(?<!no)_proxy$/i;
const LOOPBACK = /^(localhost|127\.0\.0\.1)$/;
/** As in `vllm//data/models/llama`, or in the name that such a server gives back. */
const FOLDER_OF_MODEL = /^(?:[a-z][\w-]*\/)?((?:~?\/|[a-z]:\\|\w+:\/\/).+)[\\/]/i;

/** A local server's key is often a word such as `anything`, which the study's texts must keep. */
function couldBeSecret(text: string): boolean {
  return text.length >= 8 && !/^[a-z_]{0,11}$/i.test(text);
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

function withParts(setting: string): string[] {
  if (!URL.canParse(setting)) return [setting];
  const { host, hostname, password } = new URL(setting);
  return [setting, host, LOOPBACK.test(hostname) ? "" : hostname, password];
}

function ofMachine(env: Environment): string[] {
  const settings = Object.entries(env).flatMap(([name, value = ""]) => (SECRET_SETTING.test(name) ? value.trim() : []));
  return [...settings.flatMap(withParts), homeOf(env), ROOT, homedir()];
}

/** Any text in `params` may be a key or an address, unless it stops a reply or the study says it elsewhere too. */
function inParams(spec: StudySpec): string[] {
  const entries = spec.entries ?? [];
  const open = JSON.stringify({ ...withItems(spec, []), entries: entries.map(({ model, as }) => [model, as]) });
  return entries
    .flatMap(({ params: { stop, stop_sequences, ...params } = {} }) => stringsIn(params))
    .filter((text) => !open.includes(text));
}

function foldersOfModels({ spec, modelsServed }: Run<StudySpec>): string[] {
  const refiners = spec.arms.map((arm) => typeof arm !== "string" && arm.refiner);
  const names = stringsIn([
    spec.models,
    listenerModelsOf(spec),
    spec.entries,
    Object.keys(spec.prices),
    refiners,
    modelsServed,
  ]);
  return [...new Set(names.flatMap((name) => FOLDER_OF_MODEL.exec(name)?.[1] ?? []))];
}

/** These quote the network, a provider or a plugin, so no pattern could tell which are safe. */
async function messagesOf({ database }: Context, { id }: Run<StudySpec>): Promise<string[]> {
  const errors = ["run_games", "replays", "tasks"].map((table) => `SELECT error FROM ${table} WHERE run_id = $1`);
  const rows = await database.query<{ reason: string | null }>(
    ["SELECT reason FROM runs WHERE id = $1", ...errors].join(" UNION "),
    [id],
  );
  return rows.flatMap(({ reason }) => reason ?? []);
}

export async function censorOf(context: Context, study: Run<StudySpec>): Promise<Censor> {
  const marks = new Map<string, string>();
  function hide(secret: string, mark: string): void {
    // A note may quote a setting as JSON.
    if (couldBeSecret(secret)) marks.set(secret, mark).set(JSON.stringify(secret).slice(1, -1), mark);
  }
  // Two models may differ in nothing but their folders.
  for (const [index, folder] of foldersOfModels(study).entries()) hide(folder, `[folder ${index + 1}]`);
  for (const secret of [...ofMachine(context.env), ...inParams(study.spec)]) hide(secret, LEFT_OUT);
  for (const message of [study.reason ?? "", ...(await messagesOf(context, study))]) hide(message, MESSAGE_LEFT_OUT);
  if (marks.size === 0) return (text) => text;
  const longestFirst = [...marks.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map(literal).join("|"), "g");
  return (text) => text.replace(pattern, (secret) => marks.get(secret) as string);
}
