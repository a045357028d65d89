import { viewOf } from "@ceteris/engine";
import { expect, it } from "vitest";
import { seatTable } from "./table.fixture";
import { werewolf } from "./werewolf";

const SEEDS = Array.from({ length: 20 }, (_, seed) => String(seed));
const attackOf = (table) => table.events("acted").findLast(({ action }) => action === "attack");

it("deals two wolves who know each other, a seer, a guard and three villagers", () => {
  const { state, events } = werewolf.setup(werewolf.options.parse({}), "1");
  expect(Object.values(state.roles).sort()).toEqual([
    "guard",
    "seer",
    "villager",
    "villager",
    "villager",
    "werewolf",
    "werewolf",
  ]);
  const wolves = state.seats.filter((seat) => state.roles[seat] === "werewolf");
  for (const seat of state.seats) {
    const pack = wolves.includes(seat) ? wolves.filter((wolf) => wolf !== seat) : [];
    expect(viewOf(events, seat).events.map(({ data }) => data)).toEqual([{ seat, role: state.roles[seat], pack }]);
  }
});

it("does not let the wolves attack one of their own, or the seer divine themself", () => {
  expect(seatTable().optionsOf("P1")).toEqual(["P3", "P4", "P5", "P6", "P7"]);
  expect(() => seatTable().step({ P1: "P2" })).toThrow(/illegal/);
  expect(() => seatTable().step({ P3: "P3" })).toThrow(/illegal/);
});

it("tells the seer, and only the seer, a player's camp", () => {
  const divined = (target) =>
    seatTable()
      .step({ P3: target })
      .events("told")
      .find(({ kind }) => kind === "divined");
  expect(divined("P2")).toMatchObject({ audience: ["P3"], data: { target: "P2", camp: "wolves" } });
  expect(divined("P4").data.camp).toBe("village");
});

it("spares a victim whom the guard shielded", () => {
  expect(seatTable().night("P5", "P5").until("talk").state.alive).toHaveLength(7);
});

it("lets the guard shield themself, but not the same player two nights running", () => {
  const table = seatTable().night("P4", "P4").until("night");
  expect(table.optionsOf("P4")).toEqual(["P1", "P2", "P3", "P5", "P6", "P7"]);
  expect(table.night("P5", "P5").until("night").optionsOf("P4")).toContain("P4");
});

it("lets no shield outlive the guard", () => {
  const table = seatTable({ villagers: 4 }).night("P4", "P5").until("talk").night("P5");
  expect(table.state.alive).toEqual(["P1", "P2", "P3", "P6", "P7", "P8"]);
});

it("has wolves who disagree choose once more", () => {
  const table = seatTable().step({ P1: "P5", P2: "P6" });
  expect(table.due.map(({ seat }) => seat)).toEqual(["P1", "P2"]);
  expect(attackOf(table.step({ P1: "P7", P2: "P7" })).target).toBe("P7");
});

it("draws a lot between the wolves' picks when they disagree twice", () => {
  const victims = SEEDS.map(
    (seed) => attackOf(seatTable({}, seed).step({ P1: "P3", P2: "P7" }).step({ P1: "P5", P2: "P6" })).target,
  );
  expect(new Set(victims)).toEqual(new Set(["P5", "P6"]));
});

it("follows the one wolf who answered, and marks an attack that no wolf chose", () => {
  expect(attackOf(seatTable().step({ P1: null, P2: "P6" }))).toMatchObject({ target: "P6", byDefault: false });
  expect(attackOf(seatTable().step({ P1: null, P2: null })).byDefault).toBe(true);
});

it("gives a night's victim no last words, and shows their role unless told not to", () => {
  const table = seatTable().night("P3").step();
  expect(table.phase).toBe("ratings");
  expect(table.events("removed")).toMatchObject([
    { seat: "P3", role: "seer", text: "P3 was killed in the night, and was the seer." },
  ]);
  expect(seatTable({ revealRoles: false }).night("P3").step().events("removed")).toMatchObject([
    { role: null, text: "P3 was killed in the night." },
  ]);
});
