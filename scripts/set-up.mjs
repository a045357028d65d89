// Installs the dependencies if the lock file has changed, and builds what has changed. It needs only Node and npm.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Ceteris needs Node 20.19 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

/**
 * @param {string} command
 * @param {"pipe" | 2} output
 */
function run(command, output = 2) {
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1", NEXT_TELEMETRY_DISABLED: "1" };
  const options = { cwd: root, env, shell: true, stdio: ["ignore", output, 2], maxBuffer: 1e8 };
  const { status, stdout } = spawnSync(command, options);
  if (status !== 0) process.exit(status ?? 1);
  return String(stdout);
}

/** @param {string} path */
const textAt = (path) => (existsSync(path) ? readFileSync(path, "utf8") : undefined);

/** Turbo's hashes of all that the build reads. */
const sources = () => String(JSON.parse(run("npx turbo run build --dry=json", "pipe")).tasks.map(({ hash }) => hash));

/** Each process that runs from this build keeps a file here, named after its id. See apps/cli/src/in-use.ts. */
const marks = `${root}/node_modules/.ceteris-running`;

/** @param {string} mark */
function isRunning(mark) {
  // A killed process leaves its mark, and another may come to have its id. But nothing renews that mark.
  const renewed = statSync(`${marks}/${mark}`, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  try {
    return Date.now() - renewed < 5 * 60_000 && process.kill(Number.parseInt(mark, 10), 0);
  } catch (error) {
    return error.code === "EPERM";
  }
}

const [lockStamp, buildStamp] = [`${root}/node_modules/.ceteris-lock`, `${root}/dist/.built-from`];
const lock = createHash("sha256")
  .update(readFileSync(`${root}/package-lock.json`))
  .digest("hex");
// `prepare` runs within an install that the user began.
const isInstalled = process.argv.includes("--installed") || textAt(lockStamp) === lock;
const isBuilt = isInstalled && existsSync(`${root}/apps/web/.next/BUILD_ID`) && textAt(buildStamp) === sources();

if (!isBuilt) {
  const running = existsSync(marks) && readdirSync(marks).find(isRunning);
  if (running) {
    console.error(
      `The sources have changed, but process ${Number.parseInt(running, 10)} is running from the earlier build. Stop it, and then build again.`,
    );
    // `npx ceteris` runs `prepare` too. Its command goes on, from the build that the other process has.
    process.exit(process.env.npm_command === "exec" ? 0 : 1);
  }
  if (!isInstalled) run("npm ci --include=dev --no-audit --no-fund");
  const built = sources();
  run("npx turbo run build --output-logs=errors-only");
  writeFileSync(buildStamp, built);
}
writeFileSync(lockStamp, lock);
mkdirSync(marks, { recursive: true });
