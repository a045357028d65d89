import { expect, it } from "vitest";
import { actOf } from "./predicates";
import { seatTable } from "./table.fixture";

const view = {
  seat: "P1",
  events: [
    { type: "said", id: "s1", seat: "P4" },
    { type: "said", id: "s2", seat: "P1" },
  ],
};

const ACTS = [
  [{ predicate: "claim_role", role: "seer" }, false, null],
  [{ predicate: "claim_divine", target: "P2", camp: "wolves" }, false, null],
  [{ predicate: "claim_guard", target: "P2" }, false, null],
  [{ predicate: "estimate", target: "P2", role: "werewolf" }, true, "P2"],
  [{ predicate: "question", target: "P3", statement: "s1" }, true, "P3"],
  [{ predicate: "answer", statement: "s1" }, false, null],
  [{ predicate: "agree", statement: "s1" }, true, "P4"],
  [{ predicate: "disagree", statement: "s1" }, true, "P4"],
  [{ predicate: "allied", a: "P2", b: "P3" }, true, null],
  [{ predicate: "unallied", a: "P2", b: "P3" }, true, null],
  [{ predicate: "dissociate", target: "P5" }, true, "P5"],
  [{ predicate: "recommend_action", actor: "P6", action: "divine", target: "P2" }, true, "P6"],
  [{ predicate: "address_role", role: "village", advice: "hold" }, true, null],
  [{ predicate: "fluff" }, false, null],
];

it.each(ACTS)("knows whose face %j threatens", (predicate, faceThreatening, listener) => {
  expect(actOf(predicate, view)).toMatchObject({ faceThreatening, listener });
});

it("offers exactly those fourteen predicates", () => {
  const [{ form }] = seatTable().night("P5").until("talk").due;
  expect(Object.keys(form.fields.utterances.item.cases)).toEqual(ACTS.map(([{ predicate }]) => predicate));
});

it("gives an act's gist with its arguments filled in", () => {
  const gist = (action, target) =>
    actOf({ predicate: "recommend_action", actor: "P2", action, target }, view).definition;
  expect([gist("vote_execute", "P3"), gist("withdraw", "none")]).toEqual([
    "P2 should vote execute P3",
    "P2 should withdraw",
  ]);
  for (const [predicate] of ACTS) expect(actOf(predicate, view).definition).not.toMatch(/<|undefined/);
});

it("gives an act aimed at oneself no listener", () => {
  expect(actOf({ predicate: "estimate", target: "P1", role: "seer" }, view).listener).toBeNull();
  expect(actOf({ predicate: "agree", statement: "s2" }, view).listener).toBeNull();
});

it("refuses a reference to a statement that has not been made", () => {
  const table = seatTable().night("P5").until("talk").step();
  const cite = (statement) => ({ [table.due[0].seat]: { utterances: [{ predicate: "agree", statement }] } });
  expect(() => table.step(cite("s2"))).toThrow(/must be one of s1/);
  expect(table.step(cite("s1")).events("said")).toHaveLength(2);
});
