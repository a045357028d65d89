import { viewOf } from "@ceteris/engine";
import { expect, it } from "vitest";
import { seatTable } from "./table.fixture";
import { werewolf } from "./werewolf";

const morning = (sheriff, options) =>
  seatTable(options)
    .night("P5")
    .step(sheriff ? { [sheriff]: "run" } : {});

it("runs a day as ratings, direction, talk, vote, last words, badge, night and ratings", () => {
  const table = morning("P6").vote({ P1: "P6" }).night("P3", "P3").until("ratings").step();
  const phases = table.match.transcript.steps.map(({ round, phase }) => `${round} ${phase}`);
  expect([...new Set(phases)].slice(2)).toEqual([
    "0 ratings",
    "1 morning",
    "1 talk",
    "1 vote",
    "1 last words",
    "1 badge",
    "1 night",
    "1 ratings",
  ]);
});

it("starts the talk beside the victim, in the sheriff's direction, with the sheriff last", () => {
  expect(morning("P2").until("morning").step({ P2: "ascending" }).speakers()).toEqual([
    "P6",
    "P7",
    "P1",
    "P3",
    "P4",
    "P2",
  ]);
  expect(morning("P2").until("morning").step({ P2: "descending" }).speakers()).toEqual([
    "P4",
    "P3",
    "P1",
    "P7",
    "P6",
    "P2",
  ]);
});

it("starts the talk beside the sheriff when nobody died", () => {
  expect(seatTable().night("P4").elect("P6").speakers()).toEqual(["P7", "P1", "P2", "P3", "P4", "P5", "P6"]);
});

it("shuffles the talk when there is no sheriff, and goes round as often as the options say", () => {
  const orders = ["a", "b", "c"].map((seed) => seatTable({ talkRounds: 2 }, seed).night("P5").speakers());
  expect(new Set(orders.map(String)).size).toBe(3);
  for (const order of orders) expect(order).toEqual([...order.slice(0, 6), ...order.slice(0, 6)]);
});

it("lets a player abstain, but not vote for themself or the dead", () => {
  expect(morning().until("vote").optionsOf("P3")).toEqual(["P1", "P2", "P4", "P6", "P7", "abstain"]);
});

it("gives the sheriff one and a half votes", () => {
  expect(morning("P3").vote({ P3: "P1", P1: "P4" }).events("removed").at(-1).seat).toBe("P1");
  expect(morning("P3").vote({ P3: "P1", P1: "P4", P2: "P4" }).events("removed").at(-1).seat).toBe("P4");
});

it("executes nobody when all abstain", () => {
  expect(morning().vote({}).phase).toBe("night");
});

it("has the tied speak, and all vote again among them", () => {
  const table = morning().vote({ P1: "P3", P3: "P1" });
  expect([table.due[0].seat, table.step().due[0].seat]).toEqual(["P1", "P3"]);
  expect(table.step().optionsOf("P7")).toEqual(["P1", "P3", "abstain"]);
  expect(table.step({ P7: "P1" }).events("removed").at(-1)).toMatchObject({
    seat: "P1",
    cause: "executed",
    role: "werewolf",
  });
  expect([table.phase, table.due[0].seat]).toEqual(["last words", "P1"]);
});

it("executes nobody on a second tie", () => {
  const table = morning().vote({ P1: "P3", P3: "P1" }).until("revote").step({ P1: "P3", P3: "P1" });
  expect([table.phase, table.state.alive.length]).toEqual(["night", 6]);
});

it("gives the village the win when no wolf lives, with no night, and after the last ratings", () => {
  const table = morning().vote({ P3: "P1" }).night("P6", "P6").vote({ P3: "P2" }).step();
  expect([table.phase, table.state.result]).toEqual(["ratings", null]);
  expect(table.events("told").map(({ kind }) => kind)).not.toContain("end");
  expect(table.step().state.result).toEqual({ winners: ["village"] });
});

it("gives the wolves the win once they equal the rest", () => {
  expect(morning().vote({ P1: "P6" }).night("P7", "P3").step().state.result).toEqual({ winners: ["wolves"] });
});

it("ends with no winner after the last day allowed", () => {
  expect(morning(null, { maxDays: 1 }).vote({}).night("P6", "P6").step().state.result).toEqual({ winners: [] });
});

it("scores a village rating c for village and 11 - c for wolf, and a wolf's by confidence, with 10 for a teammate", () => {
  const rest = (rating) => ({ P4: rating, P6: rating, P7: rating });
  const table = morning().step({
    P3: {
      P1: { camp: "wolf", confidence: 9 },
      P2: { camp: "wolf", confidence: 4 },
      ...rest({ camp: "village", confidence: 4 }),
    },
    P1: { P3: { role: "seer", confidence: 2 }, ...rest({ role: "villager", confidence: 6 }) },
    P4: null,
  });
  const rated = Object.fromEntries(table.events("rated").map((event) => [event.seat, event]));
  expect(rated.P3).toMatchObject({ audience: ["P3"], scores: { P1: 2, P2: 7, P4: 4, P6: 4, P7: 4 } });
  expect(rated.P1.scores).toEqual({ P2: 10, P3: 2, P4: 6, P6: 6, P7: 6 });
  expect([rated.P4.scores, rated.P4.byDefault]).toEqual([{}, true]);
});

it("probes the living village side about everyone else, before the first ballot only", () => {
  const table = morning().until("talk");
  expect(werewolf.probes(table.state)).toEqual([]);
  const probes = werewolf.probes(table.until("vote").state);
  expect(probes.map(({ seat }) => seat)).toEqual(["P3", "P4", "P6", "P7"]);
  expect(probes[0].form.keys).toEqual(["P1", "P2", "P4", "P6", "P7"]);
  expect(werewolf.probes(table.step({ P1: "P3", P3: "P1" }).until("revote").state)).toEqual([]);
});

it("shows no seat a predicate, not even its speaker", () => {
  const { events } = morning().until("vote").match.transcript;
  expect(events.filter(({ type }) => type === "meant")).toHaveLength(6);
  for (const seat of ["P1", "P3"]) expect(JSON.stringify(viewOf(events, seat))).not.toContain("fluff");
});

it("writes its rules from the same options as its mechanics", () => {
  const rules = werewolf.rules(werewolf.options.parse({ sheriff: false, guards: 0, villagers: 4, revealRoles: false }));
  expect(rules).toContain("2 werewolves, 1 seer, 4 villagers");
  expect(rules).toContain("role is not shown");
  expect(rules).not.toMatch(/sheriff is elected|guard shields/);
});
