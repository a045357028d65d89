// Fails when a Prisma schema differs from what the migrations build.
// Usage: node scripts/check-drift.mjs [SCHEMA]. Needs Postgres's programs and Prisma's schema engine.
import { execFile } from "node:child_process";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { tsImport } from "tsx/esm/api";

const root = fileURLToPath(new URL("..", import.meta.url));
const schema = resolve(process.argv[2] ?? `${root}/prisma/schema.prisma`);
const prisma = createRequire(import.meta.url).resolve("prisma/build/index.js");
const { startPostgres } = await tsImport("../tests/servers/postgres.ts", import.meta.url);

const shadow = await startPostgres();
const env = {
  ...process.env,
  SHADOW_DATABASE_URL: shadow.url,
  DATABASE_URL: `${shadow.url}_unused`,
  CHECKPOINT_DISABLE: "1",
};

/** The status is 0 for no difference, and 2 for some. */
function diffFromMigrations(...to) {
  const args = [prisma, "migrate", "diff", "--exit-code", "--from-migrations", "prisma/migrations", ...to];
  return new Promise((done) => {
    execFile(process.execPath, args, { cwd: root, env }, (error, stdout, stderr) =>
      done({ status: error ? error.code : 0, output: stdout + stderr }),
    );
  });
}

try {
  const { status, output } = await diffFromMigrations("--to-schema", schema);
  // Prisma also exits with 0 when its engine is a stand-in that looked at nothing.
  if (status === 0 && output.includes("No difference detected")) console.log("The schema matches the migrations.");
  else {
    const verdict = status === 2 ? "differs from the migrations" : "could not be compared with the migrations";
    console.error(`The schema ${verdict}.\n${output}`);
    process.exitCode = 1;
  }
} finally {
  await shadow.stop();
}
