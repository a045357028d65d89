import { expect, test } from "vitest";
import { preregistrationOf } from "../verdicts/preregistration";
import { checkAmendment } from "./amendment";
import { checkBaseline } from "./baseline";
import { modelsOf } from "./cast";
import { checkStudy } from "./check";

const hard = { model: "lab/m", as: "hard", reasoning: "high" };
const study = (models, more = {}) => checkStudy({ name: "s", arms: ["range.low"], models, ...more });

test("an entry leaves its name in its place, and checking again changes nothing", () => {
  const written = { listeners: ["lab/m", hard], roles: { seer: hard }, judge: { model: "lab/j", maxTokens: 99 } };
  const spec = study(written);
  expect(spec.models).toMatchObject({ listeners: ["lab/m", "hard"], roles: { seer: "hard" }, judge: "lab/j" });
  expect(spec.entries).toEqual([hard, { model: "lab/j", as: "lab/j", reasoning: "off", maxTokens: 99 }]);
  expect(new Set(modelsOf(spec).map(({ model }) => model))).toEqual(new Set(["lab/m", "lab/j", "sim/fair"]));
  expect(checkStudy(spec)).toEqual(spec);
  expect(written.listeners[1]).toBe(hard);
});

test("an entry may stand in a scene and a refiner", () => {
  const ask = { yes: { of: "b", question: "So?", choices: { Yes: 1, No: 0 } } };
  const scene = {
    items: [{ t: "Hi." }],
    agents: { b: { model: hard } },
    turns: [{ speaker: "a", say: "{{t}}" }],
    treat: "a",
    ask,
  };
  const specs = [
    study({}, { scene, arms: [{ name: "p", prefix: "Well, " }] }),
    study({}, { arms: [{ name: "r", refiner: { model: hard } }] }),
  ];
  for (const spec of specs) expect(modelsOf(spec)).toContainEqual(expect.objectContaining({ entry: hard }));
});

test.each([
  [{ player: { ...hard, reasoning: "max" } }, {}, "models.player.reasoning: must be one of"],
  [{ player: { ...hard, params: { max_tokens: 9 } } }, {}, /models.player.params.max_tokens: .*"maxTokens"/],
  [{ player: { ...hard, as: "sim/fair" } }, {}, "no slash"],
  [{ listeners: [hard, { ...hard, reasoning: "low" }] }, {}, /listeners\[1\]: "hard" is entered twice/],
  [{ player: { model: "lab/m", reasoning: "high" }, judge: "lab/m" }, {}, "also named without these settings"],
  [{ player: "lab/m" }, { entries: [hard] }, 'nothing uses "hard"'],
])("%j with %j is refused", (models, more, message) => {
  expect(() => study(models, more)).toThrow(message);
});

test("a plan's hash covers an entry's settings, and a study with none has no trace of them", () => {
  const hashOf = (player) => preregistrationOf(study({ player }), { rules: 1, prompts: 1 }).hash;
  expect(hashOf(hard)).not.toBe(hashOf({ ...hard, reasoning: "low" }));
  expect(study({ player: "lab/m" })).not.toHaveProperty("entries");
});

test("borrowed games must have been played with the same settings", () => {
  const borrower = study({ player: { ...hard, reasoning: "low" } }, { baseline: "lender" });
  expect(() => checkBaseline(borrower, study({ player: hard }))).toThrow("was played with entries");
});

test.each([
  [{ judge: { ...hard, reasoning: "low" } }, {}, ["lab/p"], true],
  [{ judge: "lab/other" }, {}, ["lab/p"], true],
  [{}, { maxTokens: 4000 }, [], true],
  [{}, { maxTokens: 4000 }, ["hard"], false],
  [{ judge: { ...hard, reasoning: "low" } }, {}, ["hard"], false],
  [{ player: { model: "lab/p", temperature: 1 } }, {}, ["lab/p"], false],
  [{ player: "lab/other" }, {}, ["lab/p"], false],
  [{ judge: "lab/other" }, {}, undefined, false],
])("%j and %j, after answers from %j, may be changed: %s", (change, more, called, isFree) => {
  const models = { player: "lab/p", judge: hard };
  const amend = expect(() => checkAmendment(study(models), study({ ...models, ...change }, more), called));
  if (isFree) amend.not.toThrow();
  else amend.toThrow("exists with other settings");
});
