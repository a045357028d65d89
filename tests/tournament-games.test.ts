import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openLab } from "@ceteris/lab";
import { afterAll, expect, it } from "vitest";
import { until } from "./ceteris.fixture";

const home = mkdtempSync(join(tmpdir(), "ceteris-"));
const lab = await openLab({ CETERIS_HOME: home });
afterAll(async () => {
  await lab.close();
  rmSync(home, { recursive: true });
});

async function api(path, body) {
  const init = body && { method: "POST", body: JSON.stringify(body) };
  return (await lab.handle(new Request(`http://localhost/api/${path}`, init))).json();
}
const finished = (read) => until(async () => (await lab.joinRuns().then(read)).status === "done");

async function play(game, options) {
  await api("tournaments", { name: game, game, options, deals: 2, entrants: [{ model: "sim/fair" }] });
  await finished(() => api(`tournaments/${game}`));
}
await Promise.all([play("sotopia"), play("onuw", { players: 3, talkRounds: 1 })]);

it("lists each game with its judge's scores, or with none where there are winners", async () => {
  const { items } = await api("tournaments/sotopia/games");
  for (const { game, scores } of items) {
    const { transcript } = await api(`tournaments/sotopia/games/${game}`);
    expect(scores).toMatchObject(transcript.probes[0].scores);
  }
  const overall = items.flatMap(({ scores }) => [scores.P1.overall, scores.P2.overall]);
  expect(overall.reduce((sum, score) => sum + score) / 4).toBeCloseTo(
    (await api("tournaments/sotopia")).scores.overall,
  );
  expect((await api("tournaments/onuw/games")).items.map(({ scores }) => scores)).toEqual([null, null]);
});

it("lists the scores of a study's baseline games too", async () => {
  await api("studies", { name: "scene", game: "sotopia", games: 1, controls: 1, arms: ["range.low"] });
  await finished(() => api("studies/scene"));
  const { transcript } = await api("studies/scene/games/1");
  expect((await api("studies/scene/games")).items[0].scores).toMatchObject(transcript.probes[0].scores);
});

it("still shows a trace once the prompts have changed, but begins none, and shows none under other rules", async () => {
  const backdate = (part) =>
    lab.services.database.query("UPDATE runs SET versions = (versions::jsonb || $1::jsonb)::json", [
      JSON.stringify({ [part]: 0 }),
    ]);
  await api("traces/onuw/1", {});
  await finished(async () => (await api("traces/onuw/1")).run);
  const { messages } = await api("traces/onuw/1");
  await backdate("prompts");
  expect(await api("traces/onuw/1")).toMatchObject({ messages, answers: { held: 12, unasked: 0 } });
  expect(JSON.stringify(await api("traces/onuw/2", {}))).toContain("whose prompts differ");
  await backdate("rules");
  expect(JSON.stringify(await api("traces/onuw/1"))).toContain("played under other rules");
});
