import { expect, it } from "vitest";
import { logs, quiz } from "../scenes/scenes.fixture";
import { checkAmendment, withKeptDefaults } from "./amendment";
import { checkStudy } from "./check";
import { paraphraseFor } from "./paraphrase";

const SLY = { name: "sly", instruction: "Be sly." };
const SCOTS = { name: "scots", variety: "Scots" };
const CURT = { name: "curt", from: "style.terse", predicates: ["estimate"] };
const AS_TRAIT = { name: "paraphrase.trait", from: "style.paraphrase", trait: true };
const designOf = (arms, more) => {
  const spec = checkStudy({ name: "s", arms, ...more });
  expect(checkStudy(spec)).toEqual(spec);
  for (const [name, paraphrase] of spec.contrasts.slice(more?.contrasts?.length))
    expect(
      paraphraseFor(
        spec.arms.find((arm) => (arm.name ?? arm) === name),
        spec,
      ),
    ).toBe(paraphrase);
  return [spec.arms.slice(arms.length), spec.contrasts.map((pair) => pair.join(" - "))];
};

it.each([
  [["style.formal"], ["style.paraphrase"], ["style.formal - style.paraphrase"]],
  [[SLY, "range.low"], ["style.paraphrase"], ["sly - style.paraphrase", "range.low - style.paraphrase"]],
  [[{ name: "curt", from: "style.terse" }], ["style.paraphrase"], ["curt - style.paraphrase"]],
  [["range.low", "range.neutral", SLY], [], ["range.low - range.neutral", "sly - range.neutral"]],
  [["politeness.all_bald", { name: "nice", from: "politeness.all_positive" }], [], []],
  [[{ name: "frank", prefix: "Frankly, " }, "style.paraphrase"], [], []],
  [
    [SCOTS, SLY, { name: "es", language: "Spanish" }],
    [AS_TRAIT, "style.paraphrase"],
    ["scots - paraphrase.trait", "sly - style.paraphrase", "es - paraphrase.trait"],
  ],
  [
    [CURT],
    [{ name: "paraphrase.curt", from: "style.paraphrase", predicates: ["estimate"] }],
    ["curt - paraphrase.curt"],
  ],
  [[SCOTS, { ...AS_TRAIT, name: "mine" }], [], ["scots - mine"]],
  [
    [SCOTS, { name: "Paraphrase.Trait", suffix: "!" }],
    [{ ...AS_TRAIT, name: "paraphrase.trait-2" }],
    ["scots - paraphrase.trait-2"],
  ],
  [[{ name: "both", steps: ["style.formal", { suffix: "!" }] }], ["style.paraphrase"], ["both - style.paraphrase"]],
])("to the arms %j adds %j, and the contrasts %j", (arms, added, contrasts) => {
  expect(designOf(arms)).toEqual([added, contrasts]);
});

it("repeats no contrast, adds nothing when told not to, and does not count toward the limit of arms", () => {
  const contrasts = [["range.neutral", "range.low"]];
  expect(designOf(["range.low", "range.neutral"], { contrasts })).toEqual([[], ["range.neutral - range.low"]]);
  expect(designOf(["style.formal"], { paraphrase: false })).toEqual([[], []]);
  const many = (count) => Array.from({ length: count }, (_, n) => ({ ...SLY, name: `a${n}` }));
  expect(designOf(many(24))[0]).toEqual(["style.paraphrase"]);
  expect(() => designOf(many(25))).toThrow("24 arms at most");
});

it("opens a stored study from its unchanged file, and refuses a file that asks for today's defaults", () => {
  const file = { name: "s", arms: ["style.formal"] };
  const stored = checkStudy({ ...file, paraphrase: false, positiveControl: 0 });
  const amend = (written) => checkAmendment(stored, checkStudy(withKeptDefaults(written, stored)));
  expect(checkStudy(withKeptDefaults(file, stored))).toEqual(stored);
  expect(() => amend({ ...file, positiveControl: 0.25 })).toThrow("positiveControl was 0 and is now 0.25");
  expect(() => amend({ ...file, paraphrase: true })).toThrow("other settings");
});

it("goes by the study's trait, and pays for no second paraphrase where nobody speaks before the fork", () => {
  expect(designOf([SCOTS, SLY], { trait: true })[0]).toEqual(["style.paraphrase"]);
  expect(designOf([{ ...SLY, trait: false }], { trait: true })[0]).toEqual([
    { ...AS_TRAIT, name: "paraphrase.switch", trait: false },
  ]);
  expect(designOf([SCOTS, SLY], { scene: quiz().scene, read: "sample" })[0]).toEqual(["style.paraphrase"]);
  expect(designOf([SCOTS], { scene: logs().scene, read: "sample" })[0]).toEqual([AS_TRAIT]);
});

it("leaves a stored study the unlimited paraphrase that its limited style was given", () => {
  const file = { name: "s", arms: [CURT] };
  const stored = { ...checkStudy(file), arms: [CURT, "style.paraphrase"], contrasts: [["curt", "style.paraphrase"]] };
  expect(checkStudy(stored)).toEqual(stored);
  expect(checkStudy(withKeptDefaults(file, stored))).toEqual(stored);
  expect(paraphraseFor(CURT, stored)).toBe("style.paraphrase");
  const other = checkStudy(withKeptDefaults({ ...file, arms: [SLY] }, stored));
  expect(() => checkAmendment(stored, other)).toThrow("other settings: arms was");
});
