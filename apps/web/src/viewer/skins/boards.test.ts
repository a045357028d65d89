import { describe, expect, it } from "vitest";
import { questsIn } from "./avalon-quests";
import { nightIn, pathOf } from "./onuw-night";
import { roundNameOf, skinOf } from "./skins";

const told = (kind, data, round = 0) => ({ type: "told", kind, data, round });

describe("the quest board", () => {
  it("bears an imported game: a revised proposal, no sizes in advance, and no count of fails", () => {
    const { quests, proposals } = questsIn([
      told("proposal", { seat: "P1", team: ["P1", "P2"] }, 1),
      told("proposal", { seat: "P1", team: ["P1", "P3"] }, 1),
      { type: "voted", round: 1, seat: "P2", target: "reject" },
      told("verdict", { approved: true }, 1),
      told("quest", { succeeded: false, fails: null }, 1),
      told("proposal", { seat: "P2", team: ["P1", "P2", "P3"] }, 2),
    ]);
    expect(proposals).toMatchObject([
      { quest: 1, team: ["P1", "P3"], votes: { P2: "reject" }, approved: true },
      { quest: 2, leader: "P2", approved: null },
    ]);
    expect(quests.map(({ size }) => size)).toEqual([2, 3, null, null, null]);
    expect(quests[0].result).toEqual({ succeeded: false, fails: null });
  });
});

describe("the night's cards", () => {
  const night = (...events) => nightIn({ seats: [], events });
  const rob = told("swap", { seat: "P1", places: ["P1", "P2"] });

  it("follow a card through every swap", () => {
    const swaps = night(rob, told("swap", { seat: "P3", places: ["P1", "P4"] }));
    expect([pathOf(swaps, "P2"), pathOf(swaps, "P1")]).toEqual([
      ["P2", "P1", "P4"],
      ["P1", "P2", "P2"],
    ]);
  });

  it("take the robber's look for the victim's dealt card, and only the insomniac's for a card at dawn", () => {
    const look = told("saw", { seat: "P1", cards: { P1: "werewolf" } });
    expect([night(rob, look), night(look)].map(({ dealt, dawn }) => [dealt, dawn])).toEqual([
      [{ P2: "werewolf" }, {}],
      [{}, { P1: "werewolf" }],
    ]);
  });
});

it("gives each game its own word for a round", () => {
  const names = ["werewolf", "avalon", "sotopia", "unknown"].map((game) => roundNameOf(skinOf(game)));
  expect(names).toEqual(["day", "proposal", "scene", "round"]);
});
