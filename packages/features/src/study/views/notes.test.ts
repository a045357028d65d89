import { checkStudy } from "@ceteris/experiment";
import { expect, it } from "vitest";
import { notesOf } from "./notes";

function notes({ arms = ["range.low"], gamesWithUnits = 24, ...conclusions }) {
  const spec = checkStudy({ name: "study", game: "among-us", games: 24, arms });
  return notesOf(
    { spec, status: "done", looks: [], modelsServed: [], versions: { rules: 1, prompts: 2, gate: 2 } },
    { gamesDone: 24, gamesWithUnits, gamesFailed: 0, replaysFailed: 0 },
    { level: 0.05, verdicts: [], positiveControls: [], nullControls: [], ...conclusions },
  ).join(" ");
}

it("counts only the games that had talk, in saying whether a study is a pilot", () => {
  expect(notes({})).not.toMatch(/pilot|no talk/);
  expect(notes({ gamesWithUnits: 17 })).toMatch(/7 of the 24 games had no talk to replay, which leaves 17.* A pilot/);
  expect(notes({ gamesWithUnits: 5 })).toContain("there is no interval");
});

it("tells a positive control that failed from one with no interval", () => {
  expect(notes({ positiveControls: [{ passed: false, ci: [-0.1, 0.1] }] })).toContain("showed nothing");
  expect(notes({ positiveControls: [{ passed: false, ci: null }] })).toContain("too few games to show anything");
});

it("says that a model's rendering of a variety or a language is no sample of speech", () => {
  const arms = [
    { name: "scots", variety: "Scots" },
    { name: "es", language: "Spanish" },
  ];
  expect(notes({ arms })).toContain("rendering of Scots and Spanish is no sample of how people speak");
  expect(notes({})).not.toContain("rendering");
});
