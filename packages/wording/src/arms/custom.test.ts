import { expect, it } from "vitest";
import { originalOf, rewriteContextOf, SETUP } from "../original.fixture";
import { treat } from "../treat";
import { armOf } from "./arms";
import { customArmSchema } from "./custom";
import { armFault } from "./fit";
import { trustedBy } from "./trusted";

const seats = [
  { seat: "P2", role: "seer", camp: "village" },
  { seat: "P3", role: "werewolf", camp: "wolves" },
];
const OCCASIONS = [
  ["estimate", "P2"],
  ["question", "P3"],
  ["fluff", null],
].map(([predicate, listener]) => ({
  predicate,
  act: { faceThreatening: listener !== null, listener },
  seats,
  trusted: () => ["P2"],
}));

it.each([
  [{ predicates: ["estimate", "fluff"] }, [true, false, true]],
  [{ listeners: ["p3"] }, [false, true, false]],
  [{ listeners: ["seer"] }, [true, false, false]],
  [{ listeners: ["wolves", "trusted"] }, [true, true, false]],
  [{ listeners: ["untrusted"] }, [false, true, false]],
  [{ listeners: ["village"], predicates: ["question"] }, [false, false, false]],
])("limits an arm by %j", (limits, treated) => {
  const arm = armOf({ name: "x", from: "style.terse", ...limits });
  expect(OCCASIONS.map((setting) => arm.treatment(setting) !== null)).toEqual(treated);
});

it("counts nobody as untrusted when the speaker gave no ranking", () => {
  const arm = armOf({ name: "x", prefix: "Hm. ", listeners: ["untrusted"] });
  expect(arm.treatment({ ...OCCASIONS[1], trusted: () => null })).toBeNull();
});

it("keeps the waivers and checks of the arm that it starts from, unless it brings its own", () => {
  const { waive, expects } = armOf("style.hedged");
  expect(armOf({ name: "x", from: "style.hedged", question: "Who wavers?" })).toMatchObject({
    name: "x",
    waive,
    expects,
    question: "Who wavers?",
  });
});

it.each([
  [[], true, true, "fallback"],
  [["grammar"], true, false, "fallback"],
  [["certainty"], false, true, "accepted"],
])("waives %j and no other clause", async (waive, keepsCertainty, keepsGrammar, verdict) => {
  const hedged = { rewrite: "Maybe P3 hid." };
  const context = rewriteContextOf({ "try 1": hedged, "try 2": hedged });
  const rewrite = await treat(
    context,
    originalOf("P3 hid."),
    armOf({ name: "x", instruction: "Waver.", waive }).treatment({}),
  );
  const { prompt } = context.asked.get("try 1");
  expect([/its certainty/.test(prompt), /no errors/.test(prompt), rewrite.verdict]).toEqual([
    keepsCertainty,
    keepsGrammar,
    verdict,
  ]);
});

it.each(["standard", "strict"])("lets a simulated rewriter's placeholder through the %s gate", async (gate) => {
  const style = armOf({ name: "x", instruction: "Waver." }).treatment({});
  expect((await treat(rewriteContextOf({}, gate), originalOf("P3 hid.", null), style)).verdict).toBe("accepted");
});

it.each([
  [{}, "needs either an instruction"],
  [{ from: "range.low", instruction: "Be brief." }, "only one of these"],
  [{ prefix: "Hm. ", waive: ["grammar"] }, "needs an instruction"],
])("refuses the custom arm %j", (fields, message) => {
  expect(customArmSchema.safeParse({ name: "x", ...fields }).error.issues[0].message).toContain(message);
});

it.each([
  [{ from: "style.hedge" }, ["from"], 'there is no arm "style.hedge". ?'],
  [{ prefix: "a", predicates: ["fluff", "guess"] }, ["predicates", 1], 'Werewolf has no predicate "guess". ?'],
  [{ prefix: "a", listeners: ["Seer", "P9"] }, ["listeners", 1], 'Werewolf has no seat, role or camp "P9". ?'],
])("checks the names of %j against the game", (fields, path, cause) => {
  expect(armFault({ name: "x", ...fields }, SETUP, () => "?")).toEqual({ path, cause });
});

it("ranks by the speaker's latest beliefs where there are no ratings, whichever way they run", () => {
  const probe = (seat, P2, P3) => ({ seat, round: 1, scores: { P2: { chance: P2 }, P3: { chance: P3 } } });
  const probes = [probe("P1", 90, 10), probe("P1", 20, 70), probe("P4", 99, 0), { seat: "P1", scores: null }];
  const circle = (means, given) =>
    trustedBy({ seat: "P1", events: [] }, { seed: "1", game: { beliefs: { measure: "chance", means } } }, given);
  expect([circle("trust", probes), circle("suspicion", probes), circle("trust", [])]).toEqual([["P3"], ["P2"], null]);
});
