// Installs the dependencies if the lock file has changed, and builds what has changed. It needs only Node and npm.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Ceteris needs Node 20.19 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

/** @param {string} command */
function run(command) {
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1", NEXT_TELEMETRY_DISABLED: "1" };
  const { status } = spawnSync(command, { cwd: root, env, shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

const stamp = `${root}/node_modules/.ceteris-lock`;
const lock = createHash("sha256")
  .update(readFileSync(`${root}/package-lock.json`))
  .digest("hex");
// `prepare` runs within an install that the user began.
const installed = process.argv.includes("--installed") || (existsSync(stamp) && readFileSync(stamp, "utf8") === lock);
if (!installed) run("npm ci --include=dev --no-audit --no-fund");
writeFileSync(stamp, lock);
run("npx turbo run build --output-logs=errors-only");
