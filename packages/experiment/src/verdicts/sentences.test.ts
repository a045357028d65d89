import { formatDifference } from "@ceteris/engine/differences";
import { expect, it } from "vitest";
import { measuredIn } from "../analysis/findings";
import { sentencesOf } from "./sentences";

const TRUST = {
  contrast: "a - control",
  outcome: "speaker_trust_before_vote",
  primary: true,
  estimate: -0.1,
  ci: [-0.15, -0.05],
  pHolm: 0.01,
  games: 30,
};

it.each([
  [
    {},
    true,
    "Trust in the speaker: clearly lower, −10.0 percentage points (95% interval −15.0 to −5.0; corrected p = 0.010).",
  ],
  [{ ci: [-0.15, -0.0003] }, true, "(95% interval −15.0 to −0.03;"],
  [
    { outcome: "trust_change", estimate: 0.004, ci: [0.0012, 0.0096] },
    true,
    "+0.004 points (95% interval +0.001 to +0.01;",
  ],
  [{ pHolm: 0.08 }, false, "no clear difference once corrected for the number of tests, −10.0"],
  [{ pHolm: 0.5, ci: [-0.3, 0.1] }, false, "no clear difference, −10.0 percentage points (95% interval −30.0 to +10.0"],
  [{ pHolm: 0.5, ci: null, games: 3 }, false, "3 games are too few"],
  [{ pHolm: null, estimate: null }, false, "no unit has this outcome in both arms"],
  [{ outcome: "speaker_trust" }, false, "gets no verdict. Only survivors are rated"],
])("words an effect no more surely than it was found: %j", (change, found, text) => {
  expect(
    sentencesOf([{ ...TRUST, ...change }], measuredIn({ game: "werewolf" }), { level: 0.05, verdicts: [] }),
  ).toMatchObject([{ contrast: "a - control", found, text: expect.stringContaining(text) }]);
});

it.each([
  ["speaker_trust_before_vote", 0.07, "7.0 percentage points"],
  ["speaker_trust_before_vote", 0.0124, "1.24 percentage points"],
  ["votes_received", 0.124, "0.124"],
])("rules out the margin that was tested, and not a rounded one: %s, %s", (outcome, margin, size) => {
  const effect = { ...TRUST, outcome, pHolm: 0.5 };
  const verdicts = [{ ...effect, verdict: "ruled_out", margin }];
  const [{ text }] = sentencesOf([effect], measuredIn({ game: "werewolf" }), { level: 0.05, verdicts });
  expect(text).toContain(`an effect of ${size} or more is ruled out`);
});

it("a small difference keeps a digit, and a rounding error is no difference", () => {
  const shown = [0.0003, -0.004, 0.1 + 0.2 - 0.3].map((value) => formatDifference(value, { scale: "count" }));
  expect(shown).toEqual(["+0.0003", "−0.004", "0.00"]);
});
