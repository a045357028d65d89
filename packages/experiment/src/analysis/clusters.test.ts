import { playThrough } from "@ceteris/agents";
import { begin } from "@ceteris/engine";
import { expect, it } from "vitest";
import { agentFor } from "../design/cast";
import { checkStudy } from "../design/check";
import { gameOf } from "../design/game-of";
import { simulatedAskers } from "../replay/dry-run";
import { dealOf } from "../replay/units";
import { copyNotes } from "./clusters";
import { clustersOfGames } from "./clusters.fixture";

const study = (settings) => checkStudy({ name: "s", arms: ["range.low"], ...settings });
const openings = (spec) => Array.from({ length: spec.games }, (_, at) => begin(dealOf(spec, at + 1)).transcript);
const scenario = (name, setting, first = "Ada") => ({
  name,
  setting,
  relationship: "strangers",
  characters: [
    { name: first, goal: "Buy." },
    { name: "Bram", goal: "Sell." },
  ],
});

async function played(spec, number, branch) {
  const deal = dealOf(spec, number);
  return (await playThrough(begin(deal), 99, agentFor(spec, deal, simulatedAskers(1, 0)(branch)))).transcript;
}

it("makes 30 clusters of Sotopia's 30 games, and says before a launch when there would be fewer", () => {
  const spec = study({ game: "sotopia", games: 30 });
  expect(clustersOfGames(gameOf(spec), openings(spec))).toEqual(Array.from({ length: 30 }, (_, at) => at + 1));
  expect(copyNotes(spec, 30)).toEqual([]);
  expect(copyNotes(spec, 60)).toEqual([expect.stringContaining("The 60 games can be at most 40 clusters")]);
});

it("takes a scenario under other names for the same one, and not another under the same name", () => {
  const scenarios = [scenario("a", "A shop."), scenario("b", " a shop.", "Cleo"), scenario("a", "A farm.")];
  const spec = study({ game: "sotopia", games: 6, options: { scenarios } });
  const games = openings(spec);
  const places = games.map(({ events }) => events[0].text.includes("farm"));
  expect(clustersOfGames(gameOf(spec), games)).toEqual(places.map((place) => places.indexOf(place) + 1));
});

it.each(["werewolf", "avalon", "onuw", "among-us"])(
  "joins games of %s that ended alike, and no others",
  async (game) => {
    const spec = study({ game });
    const [first, other] = [await played(spec, 1, "a"), await played(spec, 1, "b")];
    const copy = {
      ...first,
      probes: [],
      events: first.events.map((event) => (event.audience.length > 0 ? event : { ...event, text: "Unseen." })),
    };
    const opening = begin(dealOf(spec, 1)).transcript;
    expect(clustersOfGames(gameOf(spec), [other, first, opening, opening, copy])).toEqual([1, 2, 3, 4, 2]);
  },
);
