import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { installation, until } from "./ceteris.fixture";
import { COMMIT, type Hub, startHub } from "./stand-in/hub";

const { CETERIS_PYTHON } = process.env;
if (!CETERIS_PYTHON) console.warn('Skipped hf/ models. Set CETERIS_PYTHON to the Python of "ceteris setup trainer".');

describe.skipIf(!CETERIS_PYTHON)("a tiny model from a hub on loopback", () => {
  const ceteris = installation({ ownProcess: true });
  const study = (name, ...listeners) => ({
    name,
    games: 1,
    options: { werewolves: 1, villagers: 1, maxUtterances: 1 },
    models: { player: "sim/fair", listeners },
    replay: "probe",
    arms: ["range.low"],
    controls: 1,
  });
  let hub: Hub;
  let env: Record<string, string>;

  beforeAll(async () => {
    const folder = join(ceteris.folder, "tiny");
    const script = fileURLToPath(new URL("../apps/trainer/tests/tiny.py", import.meta.url));
    execFileSync(CETERIS_PYTHON, [script, folder], { stdio: "ignore" });
    const files = Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
    const ownCode = { model_type: "own", auto_map: { AutoConfig: "own.Config", AutoModelForCausalLM: "own.Model" } };
    hub = await startHub({
      "org/tiny": { files, token: "right" },
      "org/twin": { files },
      "org/own-code": { files: { ...files, "config.json": JSON.stringify(ownCode), "own.py": "raise SystemExit" } },
    });
    // It notes the id of each server's process.
    const python = ceteris.write("python", `#!/bin/sh\necho $$ >> pids\nexec "${CETERIS_PYTHON}" "$@"\n`);
    chmodSync(join(ceteris.folder, python), 0o755);
    const paths = { CETERIS_PYTHON: join(ceteris.folder, python), HF_HOME: join(ceteris.folder, "hf") };
    env = { ...paths, HF_ENDPOINT: hub.url, HF_TOKEN: "right" };
  });
  afterAll(() => hub.close());

  function servers() {
    const pids = readFileSync(join(ceteris.folder, "pids"), "utf8").trim().split("\n");
    // One that has ended stays in the list, as a zombie, until whoever adopted it has noticed.
    const listed = execFileSync("ps", ["-A", "-o", "pid=,stat="], { encoding: "utf8" });
    return pids.filter((pid) => new RegExp(`^\\s*${pid}\\s+[^Z\\s]`, "m").test(listed));
  }

  test("is refused before its weights are fetched if it is gated or needs its own code", async () => {
    const gated = await ceteris.run(study("gated", "hf/org/tiny", "sim/fair"), { ...env, HF_TOKEN: "" });
    expect(gated).toMatchObject({ status: 2, stderr: expect.stringContaining("It is gated") });
    const own = await ceteris.run(study("own", "hf/org/own-code", "sim/fair"), env);
    expect(own.json).toMatchObject({ status: "paused", reason: expect.stringContaining("custom code") });
    expect(own.stderr).toMatch(/^hf\/org\/own-code is a download of \d+ MB/);
    expect(hub.fetched.filter((path) => /safetensors|\.py/.test(path))).toEqual([]);
  });

  test("is downloaded and run beside another, ends with a killed Ceteris, and resumes offline", async () => {
    const both = study("both", "hf/org/tiny", "hf/org/twin");
    const killed = ceteris.launch(both, env);
    await until(() => existsSync(join(env.HF_HOME, "hub/models--org--twin/snapshots", COMMIT, "model.safetensors")));
    expect(servers()).toHaveLength(2);
    await killed.stop("SIGKILL");
    await until(() => servers().length === 0);

    hub.close();
    const resumed = await ceteris.run(both, env);
    expect(resumed).toMatchObject({ status: 0, json: { status: "done" } });
    expect(servers()).toEqual([]);
    const names = JSON.stringify(await ceteris.sql("select distinct served_by from calls"));
    for (const name of ["tiny", "twin"]) expect(names).toContain(`org/${name}@${COMMIT}`);
  });
});
