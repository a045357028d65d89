import { join } from "node:path";
import { expect, it } from "vitest";
import { talkativeLog } from "../packages/features/src/import/recorded.fixture";
import { findingsIn, openInstallation, provider, until } from "./ceteris.fixture";
import { testLab } from "./lab.fixture";

const ceteris = await openInstallation();
const elsewhere = await openInstallation();

const TRUST = "speaker_trust_before_vote";
const STUDY = {
  name: "heard",
  baseline: "import:talk",
  arms: ["range.low"],
  positiveControl: 0.3,
  models: { player: "sim/biased" },
};

async function importGames(from, count) {
  const files = Array.from({ length: count }, (_, at) => ceteris.write(`${from + at}.log`, talkativeLog(from + at)));
  expect((await ceteris.command(["import", ...files, "--collection", "talk"])).status).toBe(0);
}

it("finds a planted bias in imported games, and takes later imports only when asked", async () => {
  const missing = await ceteris.run(STUDY);
  expect([missing.status, missing.stderr]).toEqual([2, expect.stringContaining('no collection "import:talk"')]);
  await importGames(1, 8);
  const { json: estimate } = await ceteris.command(["run", "heard.yaml", "--dry-run", "--json"]);
  const { json: first } = await ceteris.run(STUDY);
  expect(first.counts).toMatchObject({ games: 8, units: 24, replays: estimate.replays });
  expect(first.effects.find(({ primary }) => primary).ci[1]).toBeLessThan(0);
  expect(first.positiveControls).toMatchObject([{ passed: true }]);
  expect(first.spec.recorded.items).toEqual([]);

  await importGames(9, 1);
  expect(findingsIn((await ceteris.run(STUDY)).json)).toEqual(findingsIn(first));
  expect((await ceteris.run({ ...STUDY, games: 9 })).json.counts).toMatchObject({ games: 9, units: 27 });
});

it("compares real listeners by their readings, pays for no baseline, and is not marked simulated", async () => {
  const standIn = await provider({ logprobs: true, disliked: "Frankly" });
  const { json } = await ceteris.run(
    {
      name: "read",
      baseline: "import:talk",
      games: 6,
      read: "logprobs",
      positiveControl: 0,
      arms: [{ name: "frank", prefix: "Frankly, " }],
      models: { listeners: ["standin/one", "standin/two"] },
    },
    standIn.env,
  );
  // The stand-in says "Yes, a werewolf" less often after the word.
  const effects = json.effects.filter(({ primary }) => primary);
  expect(effects.map(({ model, estimate }) => [model, estimate > 0.2])).toEqual([
    ["standin/one", true],
    ["standin/two", true],
  ]);
  expect(json.simulated).toBe(false);
  // Ten listeners a game, in one arm and one control, for each model. Each model is also tried once at launch.
  expect(standIn.stats.answered).toBe(6 * 10 * 2 * 2 + 2);
});

it("answers a what-if by probing, and travels in a bundle to where the collection is not", async () => {
  const { api, send, close } = await testLab({ CETERIS_HOME: ceteris.home });
  expect(await api("drafts/estimate", { ...STUDY, name: "draft" })).toMatchObject({ games: 9, units: 27 });
  expect((await api("drafts/preview", STUDY)).samples[0].original).toContain("an explanation from Bo");
  const text = "I have a confession: I am a werewolf.";
  const { id } = await api("studies/heard/what-ifs", { game: 2, statement: "s1", text, replicates: 2 });
  await until(async () => (await api(`what-ifs/${id}`)).status === "done");
  const { control, edited } = (await api(`what-ifs/${id}`)).outcomes.find(({ name }) => name === TRUST);
  expect(edited).toBeLessThan(control / 4);
  const report = await (await send("studies/heard/report.md")).text();
  expect(report).toContain("no move was played again");
  await close();

  const here = (await ceteris.run(STUDY)).json;
  expect((await ceteris.command(["export", "heard", "--out", "bundle"])).status).toBe(0);
  const analysis = await ceteris.command(["analyze", "bundle/outcomes.csv", "--spec", "heard.yaml", "--json"]);
  expect(analysis.json.effects).toEqual(here.effects);
  expect(await elsewhere.command(["import", join(ceteris.folder, "bundle")])).toMatchObject({ status: 0 });
  expect(findingsIn((await elsewhere.run(STUDY)).json)).toEqual(findingsIn(here));
  expect((await elsewhere.run({ ...STUDY, games: 10 })).stderr).toContain("there is no collection");
});
