import { playThrough } from "@ceteris/agents";
import { begin } from "@ceteris/engine";
import { agentFor, copyKeysOf, copyNotes, dealOf, firstOfEach, gameOf, simulatedAskers } from "@ceteris/experiment";
import { expect, it } from "vitest";
import { recordingOf, studyOf, talkativeLog } from "./recorded.fixture";

async function played(spec, number) {
  const deal = dealOf(spec, number);
  return (await playThrough(begin(deal), 99, agentFor(spec, deal, simulatedAskers(1, 0)(`g${number}`)))).transcript;
}

it("joins imported games that are duplicates, and says so before a launch", async () => {
  const spec = studyOf([1, 2, 1].map((number) => recordingOf({ "game.log": talkativeLog(number) })));
  const games = await Promise.all([1, 2, 3].map((number) => played(spec, number)));
  expect(firstOfEach(games.map((game) => copyKeysOf(gameOf(spec), game, game.result !== null)))).toEqual([1, 2, 1]);
  expect(copyNotes(spec, 3)).toEqual([expect.stringContaining("The 3 games can be at most 2 clusters")]);
});
