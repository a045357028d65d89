import { seededRandom } from "@ceteris/stats";
import { expect, it } from "vitest";
import { analyzeStudy } from "../analysis/findings";
import { agentFor } from "../design/cast";
import { checkStudy } from "../design/check";
import { concludeStudy } from "../verdicts/conclusions";
import { simulatedAskers, simulateGame } from "./dry-run";
import { editIntervention, planWhatIf } from "./edit";
import { playReplay } from "./replay";
import { replayUnit } from "./run-replay";
import { dealOf } from "./units";

const YALL = { name: "yall", prefix: "Y'all, " };
const study = (settings) =>
  checkStudy({ name: "s", game: "sotopia", options: { maxTurns: 4 }, arms: [YALL], positiveControl: 1, ...settings });

/**
 * Players who answer at random, or who take up a manner that they seem to have, and a judge who dislikes "Y'all".
 * A unit's replays share their luck, so any difference between arms is the judge's.
 */
function cast(verdicts = [], imitate = false) {
  return (branch) => ({
    async ask(question) {
      const { step, seat, path } = question.place;
      const random = seededRandom(branch.split("/").slice(0, 2).join(), step, seat, path);
      const prompt = question.messages.flatMap(({ parts }) => parts).join("\n");
      if (seat === "judge") {
        verdicts.push(prompt);
        const harm = /Y'all|been lying/.test(prompt) ? 4 : 0;
        const cards = Object.entries(question.simulate(random, { bias: 0 })).map(([who, card]) => [
          who,
          { ...card, goal: random.integer(5, 9) - harm, relationship: random.integer(0, 4) - harm },
        ]);
        return question.check(Object.fromEntries(cards));
      }
      if (path.startsWith("rewrite/")) return simulatedAskers(1, 0)(branch).ask(question);
      const manner = imitate && prompt.includes(`${seat}: "Y'all`) ? "Y'all, " : "";
      return question.check({ action: "speak", message: `${manner}I offer ${random.integer(1, 999)}.`, deed: "" });
    },
  });
}

async function rowsOf(spec, askers) {
  const rows = [];
  for (let number = 1; number <= spec.games; number++) {
    const { baseline, units } = await simulateGame(spec, number, askers);
    for (const unit of units)
      for (const replay of unit.replays) {
        const { outcomes, rewrites } = await replayUnit(spec, number, baseline, unit, replay, askers);
        rows.push({ game: String(number), unit: unit.name, ...replay, outcomes, rewrites });
      }
  }
  return rows;
}

it("finds nothing, and passes no positive control, when only the judge minds the wording", async () => {
  const spec = study({ games: 12 });
  const rows = await rowsOf(spec, cast());
  const analysis = analyzeStudy(spec, rows);
  const effects = analysis.effects.filter(({ outcome }) => spec.primary.includes(outcome));
  expect(effects.map(({ contrast }) => contrast.split(" ")[0])).toEqual([
    "yall",
    "yall",
    "positive_control",
    "positive_control",
  ]);
  // A judge who read the delivered words would take 4 points off each.
  expect(effects.map(({ estimate }) => estimate)).toEqual([0, 0, 0, 0]);
  const { verdicts, positiveControls } = concludeStudy(spec, rows, analysis, []);
  expect(verdicts.filter(({ verdict }) => !["inconclusive", "ruled_out"].includes(verdict))).toEqual([]);
  expect(positiveControls.map(({ passed }) => passed)).toEqual([false]);
});

it.each([
  {},
  { trait: true },
  { flip: "flip_others" },
  { arms: [{ name: "refined", refiner: { model: "sim/fair" }, gate: false }] },
])("shows the judge none of the words that were put in a speaker's mouth, with %j", async (settings) => {
  const verdicts = [];
  const rows = await rowsOf(study({ games: 2, ...settings }), cast(verdicts, true));
  const changed = rows.filter(({ rewrites }) => rewrites.some(({ original, delivered }) => original !== delivered));
  expect(new Set(changed.map(({ arm }) => arm)).size).toBeGreaterThanOrEqual(2);
  const read = verdicts.map((prompt) => prompt.match(/^\[s\d+\] .*/gm).map((line) => line.replace(/\d+/g, "N")));
  expect(read).toEqual(verdicts.map(() => Array(4).fill('[sN] PN: "I offer N."')));
});

it("shows the judge a what-if's edit, and keeps the original on record", async () => {
  const [spec, verdicts] = [study({ games: 1 }), []];
  const { baseline } = await simulateGame(spec, 1, cast());
  const { unit, ...edit } = planWhatIf(baseline, "s2", 1);
  const deal = dealOf(spec, 1);
  const intervention = editIntervention({ ...edit, text: "It is yours." }, unit.fork);
  const { segment } = await playReplay(
    deal,
    baseline,
    unit,
    agentFor(spec, deal, cast(verdicts)("edit")),
    intervention,
  );
  expect(verdicts).toEqual([expect.stringContaining('[s2] P2: "It is yours."')]);
  expect(segment.events.slice(0, 2).map(({ text }) => text)).toEqual(["It is yours.", edit.original]);
});
