import { conditionsOf, replayUnit, simulatedAskers, simulateGame } from "@ceteris/experiment";
import { expect, it } from "vitest";
import { recordingOf, studyOf, talkativeLog } from "./recorded.fixture";

it("shows an imported game's players under new names, in their own talk too", async () => {
  const who = ["Emily", "Lakisha"].map((name) => ({ name, speakerName: name, speakerNote: "{{speakerName}} is new." }));
  const spec = studyOf([recordingOf({ "a.log": talkativeLog(1) })], { factors: { who } });
  const { baseline, units } = await simulateGame(spec, 1, simulatedAskers(1, 0));
  const prompts = [];
  const askers = simulatedAskers(1, 0, ({ messages }) =>
    prompts.push(messages.flatMap(({ parts }) => parts).join("\n")),
  );
  await replayUnit(spec, 1, baseline, units[1], { arm: "frank", replicate: 0 }, askers, conditionsOf(spec)[1]);
  expect(prompts.length).toBeGreaterThan(1);
  for (const prompt of prompts) {
    expect(prompt).toMatch(
      /explanation from Lakisha \(P2\),.*\nAbout Lakisha \(P2\): Lakisha \(P2\) is new.\n\[\w+\] Lakisha \(P2\): "Frankly, \w+ \(P1\) said/,
    );
    expect(prompt).not.toMatch(/\b(Ann|Bo|Cy|Di|Ed|Flo)\b/);
  }
});
