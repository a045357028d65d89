import { checkStudy } from "@ceteris/experiment";
import { expect, it } from "vitest";
import { simulationNote } from "./notes-simulated";

const REAL = "openai/gpt-4o-mini";
const NOTHING = "these results say nothing about any language model.";
const fixed = [{ name: "frank", prefix: "Frankly, " }];
const note = (study) => simulationNote(checkStudy({ name: "study", arms: ["range.low"], ...study }));
const scene = (ask, ...turns) => ({
  items: [{ answer: "Two." }],
  turns: [{ speaker: "student", say: "{{answer}}" }, ...turns],
  treat: "student",
  ask: { right: { ...ask, choices: { Yes: 1, No: 0 } } },
});

it("names only the simulated models that are called", () => {
  expect(note({})).toBe(`Simulated (player, rewriter, judge): ${NOTHING}`);
  expect(note({ arms: fixed })).toBe(`Simulated (player): ${NOTHING}`);
  expect(note({ arms: fixed, models: { player: REAL, rewriter: "sim/fair" } })).toBe(false);
  expect(note({ arms: fixed, scene: scene({ judge: "Right?" }), models: { judge: REAL } })).toBe(false);
});

it("says just what is simulated where the listeners are real", () => {
  expect(note({ replay: "probe", models: { listeners: [REAL] } })).toBe(
    `Simulated (player, rewriter, judge): the talk, the rewrites and the gate's judgements came from a script, and not from a language model. The answers of ${REAL} are real, and show how such simulated words are heard.`,
  );
  expect(
    note({ arms: fixed, scene: scene({ judge: "Right?" }, { speaker: "peer" }), models: { judge: REAL } }),
  ).toMatch(/^Simulated \(agents\): the talk came from a script/);
});

it("disowns the results that a simulated answer is part of", () => {
  expect(note({ models: { player: REAL, seats: { P1: "sim/fair" } } })).toBe(`Simulated (seats): ${NOTHING}`);
  expect(note({ models: { player: REAL, listeners: [REAL, "sim/fair"] } })).toBe(
    `Simulated (listeners): the results of sim/fair say nothing about any language model. The answers of ${REAL} are real.`,
  );
});
