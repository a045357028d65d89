import { hash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { bundledTables, detectImport } from "@ceteris/features/bundle";
import type { Lab } from "@ceteris/lab";
import { inHost } from "./command.fixture";

/** Runs the command in a given folder, with no settings but `env`, and with a home there that doesn't exist yet. */
export async function ceteris(args: string[], cwd: string, env: Record<string, string> = {}) {
  const { status, output } = inHost(args, cwd, { CETERIS_HOME: join(cwd, "home"), ...env });
  return { status: await status, ...output };
}

export async function api(lab: Lab, path: string, body?: object) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await lab.handle(new Request(`http://localhost/api${path}`, body && post));
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return JSON.parse(await response.text());
}

export async function restore(lab: Lab, folder: string, name?: string) {
  return lab.restore((await detectImport(folder)).bundle, name);
}

/** Each table's size and a hash of its rows as Postgres prints them, which shows key order and every digit. */
export async function contentsOf(lab: Lab) {
  const contents: Record<string, unknown> = {};
  for (const { name } of bundledTables()) {
    const [found] = await lab.sql(
      `SELECT count(*)::int AS rows, md5(string_agg(t::text, '' ORDER BY t::text COLLATE "C")) AS hash
       FROM (SELECT set_config('timezone', 'UTC', true)) zone, ${name} t`,
    );
    contents[name] = found;
  }
  return contents;
}

/** `contentsOf`, but for the order and spacing within a run's spec. */
export async function valuesOf(lab: Lab) {
  return { ...(await contentsOf(lab)), runs: await lab.sql("SELECT * FROM runs ORDER BY id") };
}

export function filesIn(folder: string) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .sort();
}

export const read = (folder: string, path: string) => readFileSync(join(folder, path), "utf8");

export function rowsOf(folder: string, table: string) {
  return read(folder, `jsonl/${table}.jsonl`)
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}

export function copyOf(bundle: string, folder: string) {
  cpSync(bundle, folder, { recursive: true });
  return folder;
}

/** Changes a table and makes the manifest agree, so that only the checks of the rows can notice. */
export function editTable(folder: string, table: string, edit: (rows: ReturnType<typeof rowsOf>) => unknown) {
  const [path, rows, manifest] = [
    `jsonl/${table}.jsonl`,
    rowsOf(folder, table),
    JSON.parse(read(folder, "manifest.json")),
  ];
  edit(rows);
  const text = rows.map((row) => `${JSON.stringify(row)}\n`).join("");
  manifest.files[path] = { bytes: Buffer.byteLength(text), sha256: hash("sha256", text), rows: rows.length };
  writeFileSync(join(folder, path), text);
  writeFileSync(join(folder, "manifest.json"), JSON.stringify(manifest));
}
