import { expect, it } from "vitest";
import { read } from "./bundle.fixture";
import { until } from "./ceteris.fixture";
import { newFolder } from "./home.fixture";
import { testLab } from "./lab.fixture";

const lab = await testLab();
const { api } = lab;
const query = (statement) => lab.services.database.query(statement, []);
const manifestOf = async (name) => JSON.parse(read((await lab.export(name, newFolder())).folder, "manifest.json"));

const SMALL = { game: "onuw", options: { players: 3, talkRounds: 1 }, games: 1, controls: 1, positiveControl: 0 };
const GATED = { ...SMALL, name: "gated", arms: ["range.low"], paraphrase: false };
const FIXED = { ...SMALL, name: "fixed", seed: 2, arms: [{ name: "frank", prefix: "Frankly, " }] };
const SCENE = {
  items: [{ claim: "It rained." }],
  agents: { ann: {} },
  turns: [{ speaker: "cy", say: "{{claim}}" }],
  treat: "cy",
  ask: { agreed: { of: "ann", question: "Is it so?", choices: { Yes: 1, No: 0 } } },
};
const finished = await lab.run(GATED);
await lab.run(FIXED);
await lab.run({ name: "scene", scene: SCENE, arms: ["range.low"] });
const { versions } = await manifestOf("gated");
await query("UPDATE runs SET versions = (versions::jsonb - 'gate')::json");

it("records the gate's version, in the bundle too", () => {
  expect(versions.gate).toBe(2);
});

it("gives a seed that no stored study has", async () => {
  expect(await api("unused-seed")).toMatchObject({ seed: 3 });
});

it("prints a finished study of the earlier gate again, even with a failed replay, but does not extend it", async () => {
  expect(await lab.run(GATED)).toEqual(finished);
  await query(`UPDATE replays SET status = 'failed' WHERE id =
    (SELECT p.id FROM replays p JOIN runs r ON r.id = p.run_id WHERE r.name = 'gated' LIMIT 1)`);
  expect((await lab.run(GATED)).status).toBe("done");
  await expect(lab.run({ ...GATED, games: 2 })).rejects.toThrow("gate for rewrites has prompts that differ");
});

it("extends a study of fixed edits, and lets the gated one lend its games and start what-ifs", async () => {
  expect((await lab.run({ ...FIXED, games: 2 })).counts.games).toBe(2);
  expect((await lab.run({ ...GATED, name: "borrower", baseline: "gated" })).status).toBe("done");
  const { transcript } = await api("studies/gated/games/1");
  const statement = transcript.events.find(({ id, text }) => id && text).id;
  const whatIf = await api("studies/gated/what-ifs", { game: 1, statement, text: "I saw nothing.", replicates: 1 });
  await until(async () => (await api(`what-ifs/${whatIf.id}`)).status === "done");
});

it("shows an unfinished one as paused with the reason, stores that, and exports it", async () => {
  await query("UPDATE runs SET status = 'running', finished_at = NULL WHERE name IN ('gated', 'scene')");
  const stopped = { status: "paused", reason: expect.stringMatching(/can't go on: .* gate /) };
  const { items } = await api("studies");
  expect(items.filter(({ study }) => ["gated", "scene"].includes(study))).toMatchObject([stopped, stopped]);
  expect(await api("studies/gated")).toMatchObject(stopped);
  await lab.joinRuns();
  await until(async () => (await query("SELECT FROM runs WHERE status = 'running'")).length === 0);
  await expect(lab.run(GATED)).rejects.toThrow("can't go on");
  expect((await manifestOf("gated")).status).toBe("paused");
});
