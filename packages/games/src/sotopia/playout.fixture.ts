import fc from "fast-check";
import { RELATIONSHIPS } from "./options";
import { SCENARIOS } from "./scenarios";

const scenario = fc
  .tuple(fc.constantFrom(...SCENARIOS), fc.constantFrom(...RELATIONSHIPS))
  .map(([scenario, relationship]) => ({ ...scenario, relationship }));

export const tables = fc.record({ maxTurns: fc.integer({ min: 2, max: 12 }), scenarios: fc.tuple(scenario) });

/** What the other's profile keeps from a player, besides the secret and the goal. */
const UNKNOWN = {
  strangers: ["name", "about", "personality"],
  "known by name": ["about", "personality"],
  acquaintances: ["personality"],
};

export function otherWorld({ game, options, seed }, me) {
  const scenarios = (options.scenarios ?? SCENARIOS).map((scenario) => {
    const fields = ["secret", "goal", ...(UNKNOWN[scenario.relationship] ?? [])];
    const changes = Object.fromEntries(fields.map((field) => [field, "Something else."]));
    const characters = scenario.characters.map((own, index) => (`P${index + 1}` === me ? own : { ...own, ...changes }));
    return { ...scenario, name: "another", forJudge: "A twist.", characters };
  });
  return { setup: game.setup({ ...options, scenarios }, seed), reveals: () => false };
}
