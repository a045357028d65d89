// A bundle is written beside its place and then moved in, its manifest last.
import { lstatSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { mkdir, mkdtemp, open, readdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { errorCode, InputError, quote } from "@ceteris/input";
import { MANIFEST, readManifest } from "./manifest";

/** The manifest's name while files are being moved in. It tells the next export that they are ours. */
const UNFINISHED = ".unfinished-manifest.json";
const STAGING = ".ceteris-export-";

const entryAt = (path: string): ReturnType<typeof lstatSync> => lstatSync(path, { throwIfNoEntry: false });

/** Only the files of an earlier export of the same run may be replaced. Gives their paths. */
export async function checkDestination(folder: string, runId: string, paths: readonly string[]): Promise<Set<string>> {
  const inTheWay = (path: string): InputError =>
    new InputError(
      `${join(folder, path)} is not from an export of this run, and would be overwritten. Choose another --out.`,
    );
  const ours = new Set<string>();
  for (const name of [MANIFEST, UNFINISHED].filter((each) => entryAt(join(folder, each)))) {
    const earlier = await readManifest(folder, name).catch(() => Promise.reject(inTheWay(name)));
    if (earlier.id !== runId)
      throw new InputError(
        `${folder} holds the bundle of another run, named ${quote(earlier.study)}. Choose another --out.`,
      );
    for (const path of Object.keys(earlier.files)) ours.add(path);
  }
  for (const path of paths) {
    if (dirname(path) !== "." && entryAt(join(folder, dirname(path)))?.isDirectory() === false)
      throw inTheWay(dirname(path));
    const entry = entryAt(join(folder, path));
    if (entry && (!ours.has(path) || entry.isDirectory())) throw inTheWay(path);
  }
  return ours;
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) !== "ESRCH";
  }
}

/** Makes an empty folder to write in, and removes any that a killed export left. */
export async function openStaging(folder: string, paths: readonly string[]): Promise<string> {
  for (const name of await readdir(folder)) {
    const pid = name.startsWith(STAGING) && /^(\d+)-\w{6}$/.exec(name.slice(STAGING.length))?.[1];
    if (pid && !isAlive(Number(pid))) await rm(join(folder, name), { recursive: true, force: true });
  }
  const staging = await mkdtemp(join(folder, `${STAGING}${process.pid}-`));
  for (const inner of new Set(paths.map(dirname))) await mkdir(join(staging, inner), { recursive: true });
  return staging;
}

async function flushToDisk(path: string): Promise<void> {
  const file = await open(path, "r+");
  await file.sync().finally(() => file.close());
}

export async function moveIn(staging: string, folder: string, paths: readonly string[]): Promise<void> {
  // A bundle is a backup, so the one that it replaces goes only once it would survive a power cut.
  for (const path of [...paths, MANIFEST]) await flushToDisk(join(staging, path));
  renameSync(join(staging, MANIFEST), join(folder, UNFINISHED));
  rmSync(join(folder, MANIFEST), { force: true });
  for (const path of paths) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    renameSync(join(staging, path), join(folder, path));
  }
  renameSync(join(folder, UNFINISHED), join(folder, MANIFEST));
}
