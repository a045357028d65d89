import { expect, it } from "vitest";
import { settingsMethods, settingsNotes } from "./settings";

function sent({ temperature = 0, askedTemperature = temperature, duty = "players", model = "a/b", ...more } = {}) {
  const usual = { format: "json_schema", reasoningEffort: null, maxTokens: 64, parameters: null, dropped: [] };
  return { model, duty, calls: 5, temperature, askedTemperature, settings: { ...usual, askedTemperature, ...more } };
}

it("states each duty's settings, and has no caution where they are those asked for", () => {
  const calls = [
    sent({ format: "json_object", reasoningEffort: "none", parameters: { thinking: { type: "disabled" } } }),
    sent({ duty: "readings", temperature: 1, format: null, maxTokens: 1 }),
    sent({ duty: "judge", model: "sim/fair" }),
  ];
  expect(settingsMethods({ scene: {} }, calls)).toBe(
    'For the agents, a/b was called at temperature 0, with JSON mode with the schema in the prompt, the reasoning effort “none”, thinking set to {"type":"disabled"} and a cap of 64 tokens. ' +
      "For the readings, a/b was called at temperature 1, with a cap of 1 token. " +
      "sim/fair is simulated, so no temperature or other setting applied.",
  );
  expect(settingsNotes({}, calls)).toEqual([]);
});

it("tells of a capped temperature and a dropped parameter", () => {
  const calls = [sent({ temperature: 1, askedTemperature: 1.5, dropped: ["thinking"] })];
  expect(settingsMethods({}, calls)).toMatch(/at temperature 1 \(1\.5 was asked for\).*thinking left unset/);
  expect(settingsNotes({}, calls)).toEqual([
    "a/b did not take temperature 1.5, so 5 calls for the players ran at 1.",
    "a/b did not take the parameter thinking, so its provider's default applied.",
  ]);
});

it("takes neither a reply in plain text nor a call with less on record for a change", () => {
  expect(settingsNotes({}, [sent(), sent({ format: null }), { ...sent(), settings: null }])).toEqual([]);
  expect(settingsNotes({}, [sent(), sent({ format: "plain" })])).toEqual([expect.stringContaining("changed during")]);
});
