import { expect, test } from "vitest";
import { gameViewAt, gameViewOf } from "./game-view";
import { skinOf } from "./skins/skins";
import { meanTrust, readingsOf } from "./trust";

const skin = skinOf("werewolf");
const seats = [
  { seat: "P1", role: "werewolf", camp: "wolves" },
  { seat: "P2", role: "werewolf", camp: "wolves" },
  { seat: "P3", role: "seer", camp: "village" },
  { seat: "P4", role: "guard", camp: "village" },
];
const at = (position, audience, body) => ({ position, audience, round: 1, phase: "talk", text: "", ...body });
const dealt = (seat, role, pack = []) => at(-1, [seat], { type: "told", kind: "role", data: { seat, role, pack } });
const transcript = {
  seats,
  result: null,
  steps: ["night", "talk", "ratings", "vote"].map((phase) => ({ round: 1, phase, forkable: false, moves: {} })),
  probes: [{ position: 3, round: 1, seat: "P3", kind: "trust_probe", scores: { P1: { village_chance: 20 } } }],
  events: [
    ...[dealt("P1", "werewolf", ["P2"]), dealt("P2", "werewolf", ["P1"]), dealt("P3", "seer"), dealt("P4", "guard")],
    at(0, ["P3"], { type: "told", kind: "divined", data: { target: "P1", camp: "wolves" } }),
    at(1, "all", { type: "said", seat: "P1", id: "s1", text: "Delivered." }),
    at(1, [], { type: "meant", seat: "P1", id: "s1", text: "Natural.", predicate: { predicate: "fluff" } }),
    at(2, ["P2"], { type: "rated", seat: "P2", scores: { P1: 10 } }),
    at(2, ["P3"], { type: "rated", seat: "P3", scores: { P1: 1 } }),
    at(2, ["P4"], { type: "rated", seat: "P4", scores: { P1: 4 } }),
    at(3, "all", { type: "removed", seat: "P2", cause: "executed", role: "werewolf" }),
  ],
};
const seen = (observer, position) => gameViewAt(gameViewOf(transcript, observer, skin), position, skin);

test("a seat's view holds no other role, no predicate, no natural words, no other's rating and no probe", () => {
  const view = seen("P4", 2);
  expect(JSON.stringify(view)).not.toMatch(/werewolf|wolves|seer|fluff|Natural|village_chance|night/);
  expect(readingsOf(view, skin, "ratings")[0].raters).toEqual([{ seat: "P4", scores: { P1: 4 } }]);
  expect(view.turns.map(({ position }) => position)).toEqual([-1, 1, 2]);
  expect(seen("P3", 3).probes).toEqual([]);
});

test("a seat learns a secret when it is told, and not before", () => {
  expect(seen("P1", -1).seats.map(({ role }) => role)).toEqual(["werewolf", "werewolf", undefined, undefined]);
  expect([seen("P3", -1).seats[0], seen("P3", 0).seats[0]]).toEqual([{ seat: "P1" }, { seat: "P1", camp: "wolves" }]);
  expect([2, 3].map((position) => seen("P4", position).seats[1].role)).toEqual([undefined, "werewolf"]);
});

test("only the village side's scores mean trust", () => {
  expect(meanTrust(readingsOf(seen(null, 3), skin, "ratings")[0], "P1")).toBe(2.5);
  expect(meanTrust(readingsOf(seen(null, 3), skin, "probe")[0], "P1")).toBe(20);
  expect(readingsOf(seen("P2", 3), skin, "ratings")).toEqual([]);
});
