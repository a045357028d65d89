// Folders and homes for tests. A new database takes seconds to make, so one is made once, and every home is a copy.
import { hash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { copyTree } from "../packages/store/src/database/files";

export const inRepository = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

export const migrationsDir = inRepository("prisma/migrations");
const migrations = readdirSync(migrationsDir, { recursive: true }).filter((path) => path.endsWith(".sql"));
const madeFrom = [
  fileURLToPath(import.meta.url),
  inRepository("package-lock.json"),
  ...migrations.sort().map((path) => join(migrationsDir, path)),
];
const version = hash("sha256", madeFrom.map((path) => readFileSync(path, "utf8")).join());
const TEMPLATE = inRepository(`node_modules/.cache/ceteris-template/${version}`);

/** The template is kept until this file, a migration or a dependency changes. */
export async function makeTemplate() {
  if (existsSync(TEMPLATE)) return;
  rmSync(dirname(TEMPLATE), { recursive: true, force: true });
  const [home, bare] = [`${TEMPLATE}.partial`, `${TEMPLATE}.partial/bare`];
  const { openDatabase } = await import("@ceteris/store");
  mkdirSync(join(home, "no-migrations"), { recursive: true });
  await (await openDatabase({ home: bare, migrationsDir: join(home, "no-migrations") })).close();
  // Postgres's own two templates are never opened, and would be half the files of every copy and every snapshot.
  for (const id of ["1", "4"]) rmSync(join(bare, "database", "base", id), { recursive: true });
  await (await openDatabase({ home: copyHome(bare, home), migrationsDir })).close();
  renameSync(home, TEMPLATE);
}

const endings = [];

/** Runs `end` after the file's last test, before whatever was listed earlier. */
export const afterFile = (end) => void endings.unshift(end);

export async function endFile() {
  const errors = [];
  for (const end of endings.splice(0)) await (async () => end())().catch((error) => errors.push(error));
  if (errors.length > 0) throw errors[0];
}

/** Flushing databases to a disk would take a seventh of the tests' time, so they go in memory where Linux has room. */
export function scratch() {
  const mounts = existsSync("/proc/mounts") ? readFileSync("/proc/mounts", "utf8") : "";
  if (!/ \/dev\/shm tmpfs (?!\S*noexec)/.test(mounts)) return tmpdir();
  const { bavail, bsize } = statfsSync("/dev/shm");
  return bavail * bsize > 4e9 ? "/dev/shm" : tmpdir();
}

/** An empty folder, which is removed after the file's last test. */
export function newFolder() {
  const folder = mkdtempSync(join(scratch(), "ceteris-test-"));
  afterFile(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function copyHome(from, to) {
  copyTree(join(from, "database"), join(to, "database"));
  return to;
}

/** A home with an empty, migrated database. */
export const newHome = (home = newFolder()) => copyHome(TEMPLATE, home);

/** A home whose database has had no migration. */
export const bareHome = () => copyHome(join(TEMPLATE, "bare"), newFolder());
