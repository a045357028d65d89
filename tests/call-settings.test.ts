import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { editTable } from "./bundle.fixture";
import { toFormat2 } from "./bundle-earlier.fixture";
import { openInstallation, provider, until } from "./ceteris.fixture";
import { testLab } from "./lab.fixture";

const here = await openInstallation();
const elsewhere = await openInstallation();

const study = (name) => ({
  name,
  games: 1,
  options: { maxDays: 1, talkRounds: 1, sheriff: false },
  arms: ["style.formal"],
  paraphrase: false,
  positiveControl: 0,
  replay: "probe",
  replicates: 1,
  controls: 1,
  models: { player: "standin/any", rewriter: "standin/any", judge: "standin/any" },
});

async function reportOn({ command, folder }, name, format = "md") {
  const { status, stderr } = await command(["report", name, "--out", `${name}.${format}`]);
  expect(status, stderr).toBe(0);
  return readFileSync(join(folder, `${name}.${format}`), "utf8");
}

/** The study as a version that stored only temperatures would have left it, in the other installation. */
async function asOlder(name, change = (_calls) => {}) {
  const bundle = join(here.folder, `${name}-bundle`);
  await here.command(["export", name, "--out", bundle, "--minimal"]);
  editTable(bundle, "calls", change);
  const { status, stderr } = await elsewhere.command(["import", toFormat2(bundle)]);
  expect(status, stderr).toBe(0);
}

test("the methods give the temperature that the calls ran at, and not the one that was asked for", async () => {
  const standIn = await provider({ onlyDefaultTemperature: true });
  const { status, stderr, json } = await here.run(study("warm"), standIn.env);
  expect(status, stderr).toBe(0);
  expect(json.notes.join("\n")).toMatch(
    /standin\/any did not take temperature 0, so \d+ calls for the players, the rewriter.* 1\./,
  );
  expect(json.sent.map(({ duty }) => duty)).toEqual(expect.arrayContaining(["players", "rewriter"]));
  for (const { temperature, settings } of json.sent)
    expect([temperature, settings.dropped]).toEqual([1, ["temperature"]]);
  // One more call tried the model out.
  expect(json.sent.reduce((sum, { calls }) => sum + calls, 1)).toBe(standIn.stats.answered);
  const report = await reportOn(here, "warm");
  expect(report).toContain(
    "For the players, standin/any was called at the provider's default temperature, taken to be 1 (none was sent, though 0 was asked for), with answers held to a JSON schema, the reasoning effort “none”, chat_template_kwargs set to",
  );
  expect(report).not.toContain("at temperature 0");

  await asOlder("warm", (calls) => {
    calls.find(({ path }) => !path.startsWith("rewrite/")).temperature = 0;
  });
  const older = await reportOn(elsewhere, "warm");
  expect(older).toMatch(
    /players, standin\/any was called at temperature 1 \(0 was asked for\), in \d+ calls; and at temperature 0, in 1 call\./,
  );
  expect(older).toContain("The settings of standin/any changed during the study");
  expect(older).toContain("no setting but the temperature is on record");
});

test("a provider that begins to refuse pauses the study, in every process, and its what-ifs", async () => {
  const standIn = await provider({});
  standIn.onRequest = () => {
    if (standIn.stats.answered >= 5) standIn.options.onlyDefaultTemperature = true;
  };
  const reason = /standin now refuses temperature 0 for standin\/any.*Resume once it is accepted again/;
  const paused = { status: "paused", reason: expect.stringMatching(reason), counts: { modelCalls: 5 } };
  expect((await here.run(study("turned"), standIn.env)).json).toMatchObject(paused);
  expect((await here.run(study("turned"), standIn.env)).json).toMatchObject(paused);
  await asOlder("turned");
  expect((await elsewhere.run(study("turned"), standIn.env)).json).toMatchObject(paused);

  standIn.onRequest = undefined;
  standIn.options.onlyDefaultTemperature = false;
  const { json } = await here.run(study("turned"), standIn.env);
  expect(json.status).toBe("done");
  expect(json.sent.filter(({ temperature, askedTemperature }) => temperature !== askedTemperature)).toEqual([]);
  expect(json.notes.join()).not.toMatch(/temperature|settings/);

  standIn.options.onlyDefaultTemperature = true;
  const { api } = await testLab({ ...standIn.env, CETERIS_HOME: here.home });
  const { transcript } = await api("studies/turned/games/1");
  const said = transcript.events.find(({ type, phase }) => type === "said" && phase === "talk");
  const [call] = await api(`studies/turned/games/1/calls?step=${said.position}`);
  expect(call).toMatchObject({ temperature: 0, settings: { format: "json_schema", maxTokens: 1024, dropped: [] } });
  const { id } = await api("studies/turned/what-ifs", { game: 1, statement: said.id, text: "Hark!", replicates: 1 });
  await until(async () => (await api(`what-ifs/${id}`)).status !== "running");
  expect(await api(`what-ifs/${id}`)).toMatchObject({ status: "paused", reason: paused.reason });
});
