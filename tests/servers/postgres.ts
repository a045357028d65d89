import { execFile, execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { chown, mkdtemp } from "node:fs/promises";
import { join } from "node:path";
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
  const setUp = ["-D", folder, "-U", "postgres", "--auth=trust", "--encoding=UTF8", "--no-sync"];
  await promisify(execFile)(join(programs, "initdb"), setUp, options);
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
