import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { readText } from "@ceteris/input";
import { expect, it } from "vitest";
import { analyze } from "./analyze";
import { parseOutcomeTable } from "./table";

const DATA = fileURLToPath(new URL("../../../../../shared/data/lurk/range-outcomes.csv", import.meta.url));

// Table 2 of Li et al., arXiv 2611.09768: each estimate and its bootstrap interval, as printed.
const OUTCOMES = [
  { outcome: "skill_change", scale: 100, digits: 1 },
  { outcome: "vote_change", scale: 100, digits: 1 },
  { outcome: "trust_change", scale: 1, digits: 2 },
];
const DRIFT = [9.3, 14.2, 0.62];
// biome-ignore format: a row of the table a line
const TABLE = {
  "range.low - control": [[1.7, -1.0, 4.4], [2.1, -0.7, 4.8], [0.01, -0.01, 0.02]],
  "range.neutral - control": [[-1.0, -3.6, 1.7], [-2.1, -4.5, 0.2], [0, -0.02, 0.01]],
  "range.high - control": [[2.5, 0.2, 5.2], [1.8, -0.8, 4.6], [0.01, -0.01, 0.03]],
  "range.low - range.neutral": [[2.7, -0.4, 6.0], [4.2, 1.3, 7.3], [0.01, -0.01, 0.03]],
  "range.high - range.neutral": [[3.4, 0.6, 6.6], [3.9, 1.2, 6.5], [0.01, 0, 0.02]],
};
// From 200,000 flips of the same data.
const P_VALUES = [
  ["range.low - range.neutral", "vote_change", 0.021],
  ["range.high - range.neutral", "vote_change", 0.0096],
  ["range.high - range.neutral", "skill_change", 0.03],
];

it("the paper's released outcomes give its Table 2", async ({ skip }) => {
  skip(!existsSync(DATA), "The paper's data is not in ../shared beside the checkout.");
  const { control, effects } = analyze(parseOutcomeTable(await readText(DATA, 1e6), DATA), {
    control: "control",
    contrasts: [
      ["range.low", "range.neutral"],
      ["range.high", "range.neutral"],
    ],
  });
  const find = (contrast, outcome) => effects.find((e) => e.contrast === contrast && e.outcome === outcome);

  for (const [column, { outcome, scale, digits }] of OUTCOMES.entries()) {
    expect(control[outcome] * scale).toBeCloseTo(DRIFT[column], digits);
    for (const [contrast, cells] of Object.entries(TABLE)) {
      const [estimate, ...ends] = cells[column];
      const effect = find(contrast, outcome);
      expect(effect.estimate * scale).toBeCloseTo(estimate, digits);
      // Two runs of 2,000 draws differ at an end by 2.2% of the width (one deviation). Allow three, and rounding.
      const [low, high] = effect.bootstrap.map((end) => end * scale);
      const slack = 0.066 * (high - low) + 0.5 * 10 ** -digits;
      expect(Math.abs(low - ends[0])).toBeLessThan(slack);
      expect(Math.abs(high - ends[1])).toBeLessThan(slack);
    }
  }
  for (const [contrast, outcome, p] of P_VALUES) {
    expect(Math.abs(find(contrast, outcome).p - p)).toBeLessThan(3 * Math.sqrt((p * (1 - p)) / 5000));
  }
  expect(find("range.low - control", "vote_change")).toMatchObject({ games: 30, units: 289 });
  expect(effects.filter((effect) => effect.primary && effect.pHolm > 0.05)).toHaveLength(15);
});
