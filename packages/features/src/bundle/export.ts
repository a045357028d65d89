import { mkdir, rm, rmdir, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { errorCode, InputError, quote } from "@ceteris/input";
import {
  type BundledTable,
  type Context,
  kindOf,
  ownName,
  type Row,
  refreshTables,
  runById,
  runNamed,
  type SummaryFile,
  VERSION,
} from "@ceteris/runner";
import type { Run, RunSpec, RunStatus } from "@ceteris/store";
import { withoutAddress } from "./addresses";
import { checkDestination, moveIn, openStaging } from "./destination";
import { dictionaryOf } from "./dictionary";
import { checksumOf } from "./files";
import { DICTIONARY, isNeeded, pathsOf } from "./layout";
import { FORMAT, FORMAT_VERSION, MANIFEST, type Manifest } from "./manifest";
import { writeTable } from "./table-files";
import { openDump } from "./tables/dump";
import { CALLS } from "./tables/journal-tables";
import { bundledTables } from "./tables/tables";

export interface Exported {
  kind: string;
  /** The name of the run, of whatever kind. */
  study: string;
  status: RunStatus;
  simulated: boolean;
  /** Set for a scene, whose rows in `games` are its items. */
  isScene?: true;
  folder: string;
  bytes: number;
  /** By table. */
  rows: Record<string, number>;
  /** Whether it was recorded as a look at an unfinished study. */
  looked: boolean;
}

const CAUSES = new Map<unknown, string>([
  ["ENOSPC", "the disk is full"],
  ["EDQUOT", "the disk is full"],
  ["EFBIG", "a file would be too large for the disk"],
  ["EACCES", "permission is denied"],
  ["EPERM", "permission is denied"],
  ["EROFS", "the disk is read-only"],
  ["EEXIST", "it is a file, not a folder"],
  ["ENOTDIR", "part of that path is a file, not a folder"],
  ["ENOENT", "the folder can't be made"],
  ["ENAMETOOLONG", "its name is too long"],
]);

async function writeBundle(
  context: Context,
  { id, kind, name: fullName, looks }: Run,
  summaries: readonly SummaryFile<RunSpec>[],
  folder: string,
  paths: readonly string[],
): Promise<Omit<Exported, "folder">> {
  const { database } = context;
  const name = ownName(fullName);
  const dump = await openDump(database, id);
  const rows: Record<string, number> = {};
  const served = new Map<string, Manifest["modelsServed"][number]>();
  const countServed = ({ model, served_by }: Row): void => {
    const key = JSON.stringify([model, served_by]);
    const calls = (served.get(key)?.calls ?? 0) + 1;
    served.set(key, { model: model as string, servedBy: served_by as string | null, calls });
  };
  const write = async (table: BundledTable): Promise<void> => {
    rows[table.name] = await writeTable(folder, table, dump, table === CALLS ? countServed : undefined);
    if (!(await dump.isStale())) return;
    throw new InputError(
      `${quote(name)} changed while it was being exported, so nothing was written. Pause it and the runs made from it, or wait for them and its raters, and export again.`,
    );
  };

  // The look comes late, so that a refused export records none, but before `runs`, so that the bundle holds it.
  const [runs, ...others] = bundledTables() as [BundledTable, ...BundledTable[]];
  for (const table of others) await write(table);
  for (const { name: path, text } of summaries) {
    const now = await runById(database, id);
    await writeFile(
      join(folder, path),
      await text(context, { ...now, reason: now.reason && withoutAddress(now.reason) }),
    );
  }
  const run = await runById(database, id);
  await write(runs);

  const { spec, status, simulated, versions } = run;
  const looked = run.looks.length > looks.length;
  await writeFile(join(folder, DICTIONARY), dictionaryOf(run, summaries));

  const files: Manifest["files"] = {};
  for (const path of paths) {
    const table = bundledTables().find((each) => pathsOf(each).includes(path));
    files[path] = { ...(await checksumOf(folder, path)), rows: table && rows[table.name] };
  }
  const manifest: Manifest = {
    format: FORMAT,
    formatVersion: FORMAT_VERSION,
    exportedAt: new Date().toISOString(),
    exportedBy: VERSION,
    kind,
    study: name,
    id,
    status,
    simulated,
    versions,
    models: spec.models,
    modelsServed: [...served.values()],
    files,
  };
  await writeFile(join(folder, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
  const bytes = Object.values(files).reduce((sum, file) => sum + file.bytes, 0);
  return { kind, study: name, status, simulated, ...("scene" in spec && { isScene: true }), bytes, rows, looked };
}

export interface ExportOptions {
  /** Only the files that `ceteris import` reads. The rest can be had again by importing and exporting. */
  minimal?: boolean;
}

/** Writes everything about a run to a folder, whole or not at all. A follow-up goes with the run that it was made from. */
export async function exportRun(
  context: Context,
  nameOrId: string,
  out: string,
  { minimal }: ExportOptions = {},
): Promise<Exported> {
  if (out === "") throw new InputError("--out must name a folder.");
  const named = await runNamed(context.database, nameOrId);
  const run = named.parentId ? await runById(context.database, named.parentId) : named;
  await refreshTables(context.database, run.id);
  const summaries = kindOf(run).summaries?.(run.spec) ?? [];
  const possible = [DICTIONARY, ...summaries.map(({ name }) => name), ...bundledTables().flatMap(pathsOf)];
  const paths = minimal ? possible.filter(isNeeded) : possible;
  const folder = resolve(out);
  let made: string | undefined;
  let staging: string | undefined;
  try {
    made = await mkdir(folder, { recursive: true });
    await checkDestination(folder, run.id, paths);
    staging = await openStaging(folder, possible);
    const written = await writeBundle(context, run, summaries, staging, paths);
    const earlier = await checkDestination(folder, run.id, paths);
    await moveIn(staging, folder, paths);
    // What an earlier export wrote and this one doesn't would be out of date.
    for (const path of possible)
      if (earlier.has(path) && !paths.includes(path)) await rm(join(folder, path), { force: true });
    return { ...written, folder };
  } catch (error) {
    const cause = CAUSES.get(errorCode(error));
    throw cause ? new InputError(`Can't export to ${folder}: ${cause}.`) : error;
  } finally {
    if (staging) await rm(staging, { recursive: true, force: true });
    // This removes only an empty folder, which is what a failure leaves.
    if (made) await rmdir(folder).catch(() => {});
  }
}
