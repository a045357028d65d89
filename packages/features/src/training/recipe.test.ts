import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { checkRecipe, checkSameRecipe, methodOf, parseRecipe } from "./recipe";

const EXAMPLES = new URL("../../../../examples/", import.meta.url);
const HEAD = "method: listener\nname: crew\nmodel: some/model\n";
const read = (text) => parseRecipe(HEAD + text, "crew.yaml").recipe;

describe("a recipe", () => {
  test("that comes with Ceteris is valid, and stays the same when an import checks it again", () => {
    const files = readdirSync(EXAMPLES, { recursive: true }).filter((file) => /^(train-|recipes\/).*yaml$/.test(file));
    expect(files).toContain("train-listener-smoke.yaml");
    const recipes = files.map((file) => parseRecipe(readFileSync(new URL(file, EXAMPLES), "utf8"), file).recipe);
    expect(new Set(recipes.map(({ name }) => name)).size).toBe(files.length);
    for (const recipe of recipes) expect(checkRecipe(JSON.parse(JSON.stringify(recipe)))).toEqual(recipe);
  });

  test("takes its variant's weights, and may change one alone", () => {
    expect(read("variant: RL+L\nfrom: a")).toMatchObject({
      weights: { listening: 0.1, speaking: 0 },
      frozenListeners: 1,
    });
    const { weights } = read("variant: RL+L+S\nfrom: a\nweights: { speaking: 0 }");
    expect(weights).toEqual({ game: 1, kl: 0.05, listening: 3, speaking: 0, worldModel: 1 });
  });

  test("is the same once it has been checked and stored", () => {
    const recipe = read("variant: RL\nlearning_rate: 1e-4\noptions: { preset: training }\nselfPlay: { rounds: 2 }");
    expect(checkRecipe(JSON.parse(JSON.stringify(recipe)))).toEqual(recipe);
    expect(methodOf(recipe).steps(recipe)).toBe(600);
  });

  test.each([
    ["version: 2", "line 4: version: must be 1; a later format"],
    ["stepz: 3", 'line 4: stepz: is not a setting. Did you mean "steps"?'],
    ["lora:\n  rank: 0", "line 5: lora.rank: must be 1 or more."],
    ["options: { players: 9 }", "line 4: options.players: must be 6 at most."],
    ["vary:\n  layout: [2x2, 9x9]", "line 5: vary.layout: must be one of"],
    ["variant: RL+L", "from: a frozen listener needs an adapter"],
    ["variant: RL\nplay: simulated", "line 5: play: a model is rewarded only for its own moves"],
    ["variant: RL\nmeetings: 1", "line 5: meetings: a game that is stopped early"],
    ["from: a\nfrozenListeners: 4", "line 5: frozenListeners: must be 3 at most"],
    ["selfPlay: { rounds: 1 }", "line 4: selfPlay: it needs a variant with RL."],
    ["steps: 0", "line 4: steps: must be 1 or more, unless the recipe imitates."],
    ["play: simulated\nimitation: { steps: 1 }", "line 5: imitation: a model that only listens"],
    ["witnessed: true", "line 4: witnessed: deals can be chosen only where simulated players walk"],
    ["steps: [", "this is not valid YAML"],
  ])("with %j is refused, with the place and the cause", (text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  test("resumes on another machine, but not with other settings", () => {
    expect(() => checkSameRecipe(read(""), read("threads: 2\ndevice: cpu"))).not.toThrow();
    expect(() => checkSameRecipe(read(""), read("games: 3"))).toThrow('games: "crew" was begun with 30.');
  });
});
