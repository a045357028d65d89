// Installs the last commit outside the checkout, from a git URL and from `npm pack`, and uses each as a user would.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "ceteris-install-"));
const QUIET = ["--no-audit", "--no-fund", "--prefer-offline"];
const STEP_MS = 15 * 60_000;
// The first install builds from nothing. The second takes the dashboard from its cache, which halves the time.
const buildEnv = { ...process.env, TURBO_CACHE_DIR: join(scratch, "turbo") };
/** No database, provider or key of this machine reaches the installed command. */
const userEnv = (folder) => ({ PATH: process.env.PATH, CETERIS_HOME: join(folder, "home") });

function say(text) {
  console.error(`[${Math.round(process.uptime())} s] ${text}`);
}

function run(command, args, cwd, env = buildEnv) {
  const options = { cwd, env, encoding: "utf8", timeout: STEP_MS, maxBuffer: 1e8 };
  const { status, error, stdout, stderr } = spawnSync(command, args, options);
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} failed: ${error ?? status}\n${stdout}${stderr}`);
  return stdout;
}

function install(name, source) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  run("npm", ["install", ...QUIET, source], folder);
  const files = readdirSync(join(folder, "node_modules", "ceteris"), { recursive: true });
  assert.deepEqual(
    files.filter((path) => /\.next\/cache|(^|\/)\.env$/.test(path)),
    [],
  );
  return folder;
}

function pack() {
  const clone = join(scratch, "clone");
  run("git", ["clone", "--quiet", root, clone], scratch);
  run("npm", ["ci", "--ignore-scripts", "--include=dev", ...QUIET], clone);
  run("npm", ["pack", "--pack-destination", scratch], clone);
  // Without the tools that build, as in an image, `prepare` must stand aside.
  run("npm", ["ci", "--omit=dev", ...QUIET], clone);
  run("node", ["dist/cli.js", "--version"], clone);
  // Nothing may lean on the folder that it was built in.
  rmSync(clone, { recursive: true });
  return join(
    scratch,
    readdirSync(scratch).find((name) => name.endsWith(".tgz")),
  );
}

async function addressOf(server) {
  for await (const line of createInterface(server.stdout)) {
    const url = /^Ceteris is at (http:\S+)/.exec(line)?.[1];
    if (url) return url;
  }
  return assert.fail("The server printed no address.");
}

async function checkDashboard(command, folder) {
  const options = { cwd: folder, env: userEnv(folder), stdio: ["ignore", "pipe", "inherit"], timeout: STEP_MS };
  const server = spawn(command, ["serve", "--port", "0"], options);
  const ended = once(server, "exit");
  try {
    const url = await addressOf(server);
    const get = async (path, request) => {
      const response = await fetch(url + path, { ...request, signal: AbortSignal.timeout(60_000) });
      assert.equal(response.status, 200, `${path} gave ${response.status}.`);
      return response.text();
    };
    for (const page of ["/", "/studies/installed"]) {
      const assets = new Set((await get(page)).match(/\/_next\/static\/[^"\\]+\.(js|css)/g));
      assert.ok(assets.size > 0, `${page} loads no script.`);
      for (const asset of assets) await get(asset);
    }
    assert.equal(JSON.parse(await get("/api/studies/installed")).status, "done");
    assert.ok(JSON.parse(await get("/api/catalog")).presets.length > 0, "The examples are missing.");
    // An estimate is made in a thread, from a file of its own.
    const body = JSON.stringify({ name: "draft", arms: ["range.low"] });
    assert.ok(JSON.parse(await get("/api/drafts/estimate", { method: "POST", body })).replays > 0);
  } finally {
    server.kill();
    await ended;
  }
  assert.equal(server.exitCode, 0, "The server did not stop cleanly.");
}

async function use(folder) {
  const command = join(folder, "node_modules", ".bin", "ceteris");
  const ceteris = (...args) => JSON.parse(run(command, [...args, "--json"], folder, userEnv(folder)));
  writeFileSync(join(folder, "study.yaml"), "name: installed\ngames: 2\narms: [range.low]\n");
  const { status, effects } = ceteris("run", "study.yaml");
  assert.equal(status, "done");
  assert.ok(effects.length > 0, "The study has no effects.");
  assert.ok(ceteris("export", "installed", "--out", "bundle").rows.calls > 0, "The bundle has no calls.");
  assert.ok(ceteris("share", "installed", "--out", "site").bytes > 0, "The site is empty.");
  assert.equal(ceteris("doctor").ok, true);
  await checkDashboard(command, folder);
}

try {
  say("Installing from a git URL");
  const fromGit = install("from-git", `git+${pathToFileURL(root).href.replace(/\/$/, "")}`);
  say("Using it");
  await use(fromGit);
  say("Packing, and installing the tarball");
  const fromPack = install("from-pack", pack());
  say("Using it");
  await use(fromPack);
  say("Both installations run a study and serve the dashboard.");
  rmSync(scratch, { recursive: true });
} catch (error) {
  say(`FAILED: ${error.message}\nThe files are left in ${scratch}.`);
  process.exitCode = 1;
}
