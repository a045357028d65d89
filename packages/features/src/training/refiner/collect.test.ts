import { simulatedAskers } from "@ceteris/experiment";
import { parrots } from "@ceteris/wording/refiner";
import { expect, it } from "vitest";
import { checkRecipe } from "../recipe";
import { collectGame, examplesOf, gamesToCollect } from "./collect";
import { outcomeOf } from "./outcome";

const collect = { backends: ["sim/fair", "sim/biased"], games: 2, heldOutGames: 2, turnsPerGame: 3 };
const recipeOf = (changes) => checkRecipe({ method: "refiner", name: "r", model: "m", collect, ...changes });

it.each(["werewolf", "avalon", "onuw", "sotopia"])("collects turns of %s, with held-out games apart", async (game) => {
  const recipe = recipeOf({ game });
  const asked = [];
  const askers = simulatedAskers(1, 0, (question) => asked.push(question));
  const games = await Promise.all(gamesToCollect(recipe).map((each) => collectGame(recipe, each, askers(each.name))));
  expect(games.map(({ heldOut }) => heldOut)).toEqual([true, true, false, false]);
  expect(new Set(games.map(({ seed }) => seed)).size).toBe(4);
  expect(new Set(asked.map(({ model }) => model))).toEqual(new Set(collect.backends));
  expect(asked.filter(({ place }) => place.path.startsWith("probe"))).toEqual([]);
  for (const stored of JSON.parse(JSON.stringify(games))) {
    const examples = examplesOf(recipe, stored);
    expect(examples).toHaveLength(3);
    for (const { base, wanted, unwanted, scene, original, follower, position, reply } of examples) {
      expect([wanted.length, unwanted.length, scene.base.text, original.text]).toEqual([3, 3, base, base]);
      expect(reply).toBe(stored.moves[position + 1][follower].utterances.map(({ natural }) => natural).join(" "));
    }
  }
});

it("has speakers restate the turns that are trained on, and only for imitation", async () => {
  async function restated(changes) {
    const recipe = recipeOf({ game: "onuw", ...changes });
    const askers = simulatedAskers(1, 0);
    const games = await Promise.all(gamesToCollect(recipe).map((each) => collectGame(recipe, each, askers(each.name))));
    return games.map(({ turns }) => turns.every(({ restatements }) => restatements?.length > 0));
  }
  expect(await restated({ imitation: { steps: 1 } })).toEqual([false, false, true, true]);
  expect(await restated({ imitation: { steps: 0 } })).toEqual([false, false, false, false]);
});

it("gives the gain over the base under both measurers, with fluency and ten outputs of different turns", () => {
  const turns = Array.from({ length: 12 }, (_, n) => ({
    game: `game ${n}`,
    base: `Base ${n}.`,
    baseReward: n,
    baseChecks: { secondReward: 5, fluency: -2 },
    untrained: [{ text: "So.", reward: n - 1, parrots: false }],
    trained: [{ text: `Refined ${n}.`, reward: n + 1 + (n % 2), secondReward: 4, fluency: -2.5, parrots: false }],
  }));
  const { steps, overBase, findings, sample } = outcomeOf(recipeOf({ steps: 3, imitation: { steps: 2 } }), turns, []);
  expect([steps, overBase.estimate, overBase.ci[0] > 1]).toEqual([5, 1.5, true]);
  expect(findings.find(({ of }) => of === "trained - imitating").estimate).toBe(2.5);
  expect(findings.filter(({ of }) => of === "trained - base")).toMatchObject([
    { measure: "Held-out reward", estimate: 1.5 },
    { measure: "Reward by the second measurer", estimate: -1 },
    { measure: "Fluency", estimate: -0.5 },
  ]);
  const numbersOf = (who) => sample.lines.flatMap(({ speaker, text }) => (speaker === who ? /\d+/.exec(text)[0] : []));
  expect([new Set(numbersOf("Base")).size, numbersOf("Refined")]).toEqual([10, numbersOf("Base")]);
});

it("counts a game once, however many turns it gave", () => {
  const drawn = (...rewards) =>
    rewards.map((reward) => ({ text: "So.", reward, parrots: reward > 5, faults: ["No."] }));
  const turn = (game, trained) => ({ game, base: "So.", baseReward: 1, untrained: drawn(0, 4), trained });
  const turns = [turn("a", drawn(3, 3)), turn("a", drawn(3, 3)), turn("a", drawn(3, 3)), turn("b", drawn(5, 9))];
  const { before, after, findings } = outcomeOf(recipeOf({ candidates: 2 }), turns, []);
  const find = (measure, of) => findings.find((each) => each.measure.startsWith(measure) && each.of === of);
  expect([before, after]).toEqual([2, 5]);
  expect(["base", "best of 2", "trained - untrained"].map((of) => find("Held", of).estimate)).toEqual([1, 4, 3]);
  expect(find("Parrots", "trained")).toMatchObject({ estimate: 0.25, games: 2 });
  expect(find("Passes", "trained")).toMatchObject({ estimate: 0, ci: [0, expect.closeTo(0.842, 3)] });
});

it("says how many candidates were empty, and takes none for the best while there is another", () => {
  const [empty, poor] = [
    ["", 1],
    ["So.", -3],
  ].map(([text, reward]) => ({ text, reward, parrots: false }));
  const turn = (game, untrained) => ({ game, base: "Well.", baseReward: 1, untrained, trained: [poor, poor] });
  const turns = [turn("a", [empty, poor]), turn("b", [poor, empty]), turn("c", [empty, empty])];
  const { findings, notes } = outcomeOf(recipeOf({ candidates: 2 }), turns, []);
  expect(findings.find(({ of }) => of === "best of 2").estimate).toBeCloseTo(-5 / 3);
  expect(notes.filter((note) => note.includes("empty"))).toEqual([
    expect.stringContaining("The untrained refiner left 4 of its 6 candidates empty or unfinished."),
  ]);
});

it.each([
  ["Vote for P3.", "Vote for P3. I agree with you.", true],
  ["Vote for P3.", "Please, vote for P3.", false],
  ["I agree with P1.", "Yes, I agree with P1.", false],
])("from %j, %j parrots: %s", (base, candidate, expected) => {
  expect(parrots(base, candidate, ["I agree with P2."])).toBe(expected);
});

it.each([
  [{ game: "among-us" }, /game/],
  [{ measurer: { served: true } }, /needs a name/],
  [{ secondMeasurer: "m" }, /another model than the measurer/],
  [{ processes: 3 }, /multiple of the 3 processes/],
])("refuses a recipe with %j", (changes, message) => {
  expect(() => recipeOf(changes)).toThrow(message);
});
