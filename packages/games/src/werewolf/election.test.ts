import { expect, it } from "vitest";
import { seatTable } from "./table.fixture";

function race(candidates, withdrawals = {}, seed = "race") {
  const table = seatTable({}, seed)
    .night("P7")
    .step(Object.fromEntries(candidates.map((seat) => [seat, "run"])));
  for (const _ of candidates) table.step();
  return table.step(withdrawals);
}

it("announces Night 0's victim only after the election, in which they take part", () => {
  const table = race(["P1", "P3"]);
  expect(table.events("removed")).toEqual([]);
  expect(table.due.map(({ seat }) => seat)).toContain("P7");
  expect(table.step({ P7: "P3" }).state.sheriff).toBe("P3");
  expect(table.events("removed")).toMatchObject([{ seat: "P7" }]);
});

it("seats a sole candidate with no speech or vote, and nobody when none runs", () => {
  const table = seatTable().night("P7").elect("P5");
  expect([table.state.sheriff, table.phase]).toEqual(["P5", "ratings"]);
  expect(seatTable().night("P7").step().state.sheriff).toBeNull();
});

it("lets every candidate speak, and nobody who ran vote", () => {
  const table = race(["P1", "P3", "P5"], { P5: "withdraw" });
  expect(
    table
      .events("said")
      .map(({ seat }) => seat)
      .sort(),
  ).toEqual(["P1", "P3", "P5"]);
  expect(table.due.map(({ seat }) => seat)).toEqual(["P2", "P4", "P6", "P7"]);
  expect(table.optionsOf("P2")).toEqual(["P1", "P3", "abstain"]);
});

it("seats the last candidate left, and nobody if all withdraw", () => {
  expect(race(["P1", "P3"], { P1: "withdraw" }).state.sheriff).toBe("P3");
  expect(race(["P1", "P3"], { P1: "withdraw", P3: "withdraw" }).state.sheriff).toBeNull();
});

it("draws a tied election by lot among the tied", () => {
  const sheriffs = Array.from(
    { length: 20 },
    (_, seed) => race(["P1", "P3", "P5"], {}, String(seed)).step({ P2: "P1", P4: "P3" }).state.sheriff,
  );
  expect(new Set(sheriffs)).toEqual(new Set(["P1", "P3"]));
});

it("has a sheriff who dies pass the badge on or destroy it", () => {
  const dying = () => seatTable().night("P7").elect("P7");
  expect(dying().optionsOf("P7")).toEqual(["P1", "P2", "P3", "P4", "P5", "P6", "destroy"]);
  expect(dying().step({ P7: "P2" }).state.sheriff).toBe("P2");
  expect(dying().step({ P7: "destroy" }).state.sheriff).toBeNull();
});

it("holds no election at a table without a sheriff", () => {
  expect(seatTable({ sheriff: false }).night("P7").phase).toBe("ratings");
});
