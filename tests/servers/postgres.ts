import { type ExecFileOptions, execFile, execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { existsSync, readdirSync, statSync } from "node:fs";
import { chown, mkdir, mkdtemp, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { findProgram, freePort, runServer, type TestServer } from "./process";

// Debian keeps the server's programs off the PATH.
const DEBIAN = "/usr/lib/postgresql";
const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort().reverse() : [];
const programs = findProgram(
  "initdb",
  versions.map((version) => join(DEBIAN, version, "bin")),
);

export const hasPostgres: boolean = programs !== undefined;

const run = promisify(execFile);
const SET_UP = ["-U", "postgres", "--auth=trust", "--encoding=UTF8", "--no-sync"];

/** Unpacking the files of an empty server is quicker than making them, so they are made once. */
async function fill(folder: string, initdb: string, options: ExecFileOptions): Promise<void> {
  const version = hash("sha256", [initdb, statSync(initdb).mtimeMs, process.getuid?.(), ...SET_UP].join());
  const archive = fileURLToPath(new URL(`../../node_modules/.cache/ceteris-postgres/${version}.tar`, import.meta.url));
  if (existsSync(archive)) await run("tar", ["-xf", archive, "-C", folder]);
  else {
    await run(initdb, ["-D", folder, ...SET_UP], options);
    await mkdir(dirname(archive), { recursive: true });
    await run("tar", ["-cf", `${archive}.${process.pid}`, "-C", folder, "."]);
    await rename(`${archive}.${process.pid}`, archive);
  }
}

/** An empty Postgres on a free loopback port. Its data outlives `restart`. */
export async function startPostgres(): Promise<TestServer> {
  if (!programs) throw new Error("Postgres is not installed.");
  // Not TMPDIR, which the user that Postgres runs as may be unable to enter.
  const folder = await mkdtemp("/tmp/ceteris-postgres-");
  // Postgres refuses to run as root.
  const idOfNobody = (flag: string): number => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  const user = process.getuid?.() === 0 ? { uid: idOfNobody("-u"), gid: idOfNobody("-g") } : undefined;
  if (user) await chown(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { ...process.env, LC_ALL: "C" } };
  await fill(folder, join(programs, "initdb"), options);
  const port = await freePort();
  return runServer({
    url: `postgresql://postgres@127.0.0.1:${port}/postgres`,
    folder,
    program: join(programs, "postgres"),
    args: ["-D", folder, "-h", "127.0.0.1", "-p", String(port), "-k", "", "-F"],
    options,
    ready: /ready to accept connections/,
    stopSignal: "SIGQUIT",
  });
}
