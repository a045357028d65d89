import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { installation, until } from "./ceteris.fixture";

const { CETERIS_PYTHON } = process.env;
if (!CETERIS_PYTHON) console.warn('Skipped training. Set CETERIS_PYTHON to the Python of "ceteris setup trainer".');

describe.skipIf(!CETERIS_PYTHON)("training a tiny model", () => {
  const ceteris = installation();
  const env = { CETERIS_PYTHON };
  const recipe = {
    method: "listener",
    name: "crew",
    model: "tiny",
    variant: "RL+L+S",
    imitation: { steps: 1, games: 2 },
    klFrom: "start",
    impostor: "simulated",
    options: { players: 4, layout: "2x1", cooldown: 1, maxTicks: 6 },
    steps: 2,
    games: 2,
    selfPlay: { rounds: 1, steps: 1 },
    ppo: { epochs: 1 },
    heldOut: 2,
    messageTokens: 4,
    checkpointEvery: 1,
    threads: 1,
  };
  const train = (changes, out = "out", settings = env) =>
    ceteris.start(
      ["train", ceteris.write("crew.yaml", JSON.stringify({ ...recipe, ...changes })), "--out", out, "--json"],
      settings,
    );
  const weightsIn = (out, part) => readFileSync(join(ceteris.folder, out, part, "adapter_model.safetensors"));

  beforeAll(() => {
    const script = fileURLToPath(new URL("../apps/trainer/tests/tiny.py", import.meta.url));
    execFileSync(CETERIS_PYTHON, [script, join(ceteris.folder, "tiny")], { stdio: "ignore" });
  });

  test("takes another recipe after a start that failed, resumes after a kill, and ends as if unbroken", async () => {
    const refused = await train({ steps: 9 }, "out", { CETERIS_PYTHON: join(ceteris.folder, "none") }).ended;
    expect(refused).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("Check CETERIS_PYTHON") });

    const killed = train({});
    await until(() => /^[2-4]\/5 steps/m.test(killed.output.stderr));
    await killed.stop("SIGKILL");
    const resumed = await train({}).ended;
    expect(resumed.json).toMatchObject({
      steps: 5,
      metric: "crew win rate",
      adapter: expect.stringMatching(/out.adapter$/),
    });
    expect(resumed.stderr).not.toContain("Measuring before");

    const unbroken = await train({ name: "twin" }, "twin").ended;
    expect(resumed.json.findings).toEqual(unbroken.json.findings);
    for (const part of ["adapter", "impostor"])
      expect(weightsIn("out", part).equals(weightsIn("twin", part))).toBe(true);
    // Both sides were played by the model in their own steps of self-play.
    const { metrics } = JSON.parse(readFileSync(join(ceteris.folder, "out", "result.json"), "utf8"));
    expect(metrics.map(({ step, values }) => [step, "policyLoss" in values])).toEqual(
      [1, 2, 3, 4, 5].map((step) => [step, step > 1]),
    );
  }, 600_000);

  test("keeps a finished run from another recipe, and its folder from another run", async () => {
    expect(await train({ steps: 4 }).ended).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("begun with 2"),
    });
    expect(await train({ name: "other" }).ended).toMatchObject({ status: 2, stderr: expect.stringContaining("--out") });
  });
});
