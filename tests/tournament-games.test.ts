import { expect, it } from "vitest";
import { testLab } from "./lab.fixture";

const { api, finished, services } = await testLab();

async function play(game, options) {
  await api("tournaments", { name: game, game, options, deals: 2, entrants: [{ model: "sim/fair" }] });
  await finished(`tournaments/${game}`);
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
  await finished("studies/scene");
  const { transcript } = await api("studies/scene/games/1");
  expect((await api("studies/scene/games")).items[0].scores).toMatchObject(transcript.probes[0].scores);
});

it("still shows a trace once the prompts have changed, but begins none, and shows none under other rules", async () => {
  const backdate = (part) =>
    services.database.query("UPDATE runs SET versions = (versions::jsonb || $1::jsonb)::json", [
      JSON.stringify({ [part]: 0 }),
    ]);
  await finished(`runs/${(await api("traces/onuw/1", {})).run.id}`);
  const { messages } = await api("traces/onuw/1");
  await backdate("prompts");
  expect(await api("traces/onuw/1")).toMatchObject({ messages, answers: { held: 12, unasked: 0 } });
  expect(JSON.stringify(await api("traces/onuw/2", {}))).toContain("whose prompts differ");
  await backdate("rules");
  expect(JSON.stringify(await api("traces/onuw/1"))).toContain("played under other rules");
});
