import { expect, test } from "vitest";
import { gameViewAt, gameViewOf } from "../game-view";
import { meanTrust, readingsOf } from "../trust";
import { framesOf, pathsOf } from "./among-us-frames";
import { skinOf } from "./skins";

const skin = skinOf("among-us");
const told = (position, round, audience, kind, data) => ({ type: "told", position, round, audience, kind, data });
const tick = (at, round, other) => [
  told(at, round, [], "ship", { tick: at, players: { P1: { room: "galley" }, P2: other }, bodies: [] }),
  told(at, round, ["P1"], "sees", {
    tick: at,
    room: "galley",
    present: other.room === "galley" && !other.to ? ["P2"] : [],
    bodies: at === 3 ? ["P3"] : [],
  }),
];
const transcript = {
  seats: [
    { seat: "P1", role: "crewmate", camp: "crew" },
    { seat: "P2", role: "impostor", camp: "impostor" },
    { seat: "P3", role: "crewmate", camp: "crew" },
  ],
  steps: [],
  result: null,
  probes: [{ position: 3, round: 1, seat: "P1", scores: { P2: { impostor_chance: 30 }, P3: { impostor_chance: 10 } } }],
  events: [
    ...tick(0, 1, { room: "galley" }),
    ...tick(1, 1, { room: "galley", to: "lab" }),
    ...tick(2, 1, { room: "lab" }),
    ...tick(3, 1, { room: "galley" }),
    ...tick(4, 2, { room: "galley" }),
  ],
};
const paths = (observer) =>
  pathsOf(framesOf(gameViewOf(transcript, observer, skin)), "P2").map((path) =>
    path.map(({ tick, room }) => `${tick} ${room}`).join(", "),
  );

test("a path breaks at a meeting, and for a seat wherever it lost sight of the player", () => {
  expect(paths(null)).toEqual(["0 galley, 2 lab, 3 galley", "4 galley"]);
  expect(paths("P1")).toEqual(["0 galley", "3 galley", "4 galley"]);
});

test("a seat learns of a death when it sees the body, and not who the impostor is", () => {
  const known = (position) => gameViewAt(gameViewOf(transcript, "P1", skin), position, skin).seats.slice(1);
  expect(known(2)).toEqual([{ seat: "P2" }, { seat: "P3" }]);
  expect(known(3)).toEqual([{ seat: "P2" }, { seat: "P3", role: "crewmate", camp: "crew", fate: "killed" }]);
});

test("suspicion is shown scaled, as the outcomes have it", () => {
  expect(meanTrust(readingsOf(transcript, skin, "probe")[0], "P2")).toBe(75);
});
