import { checkPlay } from "@ceteris/experiment";
import { describe, expect, it } from "vitest";
import { readProfiles } from "./profiles";
import { scenariosFrom } from "./scenarios";

const agent = (pk, age, occupation) => ({
  pk,
  first_name: pk,
  last_name: "X",
  age,
  occupation,
  secret: `${pk}'s secret`,
  moral_values: [],
});
const AGENTS = [agent("Ann", 25, "Nurse"), agent("Bo", 60, "Chef"), agent("Cy", 30, "Chef")];
const ENVIRONMENT = {
  pk: "e1",
  codename: "lunch",
  scenario: "Two meet. <p viewer='environment'>It will rain.</p><p viewer=\"agent_1\">You are late.</p>",
  agent_goals: ['Eat. (<extra_info>You\'re "broke".</extra_info>)', "Pay."],
  relationship: 3,
  age_constraint: "[(18, 70), (40, 70)]",
  occupation_constraint: "[['nurse'], []]",
  agent_constraint: null,
};
const lines = (records) => records.map((record) => JSON.stringify(record)).join("\r\n");
const convert = (texts, count = 50) =>
  scenariosFrom(readProfiles(texts.map((text, index) => ({ name: `f${index + 1}`, text }))), count, 1);
const names = ({ scenarios }) => scenarios.map(({ characters }) => characters.map(({ name }) => name).join(" & "));

describe("Sotopia's profiles", () => {
  it("become a scenario that the game takes, with its constraints met and each aside kept for its reader", () => {
    const { scenarios } = convert([lines(AGENTS), lines([ENVIRONMENT])]);
    expect(scenarios).toEqual([
      {
        name: "lunch",
        setting: "Two meet.",
        relationship: "friends",
        forJudge: "It will rain.",
        characters: [
          { name: "Ann X", about: "Aged 25. Nurse.", secret: "Ann's secret", goal: 'Eat. (You\'re "broke".)' },
          { name: "Bo X", about: "Aged 60. Chef.", secret: "Bo's secret", goal: "Pay. You are late." },
        ],
      },
    ]);
    expect(
      checkPlay({ game: "sotopia", options: { scenarios }, models: { player: "sim/fair" } }).options.scenarios,
    ).toEqual(scenarios);
  });

  it("are read alike from JSON lines, a JSON list, JSON by id, and CSV with Python's lists", () => {
    const csv = `scenario_id,codename,scenario,agent_goals,relationship,age_constraint,occupation_constraint,agent_constraint
e1,lunch,"${ENVIRONMENT.scenario.replaceAll('"', '""')}","['Eat. (<extra_info>You\\'re ""broke"".</extra_info>)', ""Pay.""]",RelationshipType.friend,"[(18, 70), (40, 70)]","[['nurse'], []]",nan`;
    const expected = convert([lines([...AGENTS, ENVIRONMENT])]);
    for (const text of [JSON.stringify([ENVIRONMENT], null, 2), JSON.stringify({ e1: ENVIRONMENT }, null, 2), csv])
      expect(convert([lines(AGENTS), text])).toEqual(expected);
  });

  it("pair agents by their relationships, and say which environments nobody suits", () => {
    const bond = { agent1_id: "Cy", agent2_id: "Ann", relationship: "3", background_story: "School." };
    const result = convert([lines([...AGENTS, bond]), lines([{ ...ENVIRONMENT, age_constraint: "nan" }, ENVIRONMENT])]);
    expect([names(result), result.scenarios[0].history, result.uncast]).toEqual([
      ["Ann X & Cy X"],
      "School.",
      ["f2, line 2"],
    ]);
  });

  it("keep listed combinations, and draw from them down to the count", () => {
    const combos = [
      ["Bo", "Cy"],
      ["Cy", "Ann"],
      ["Ann", "Bo"],
    ].map((agent_ids) => ({ env_id: "e1", agent_ids }));
    const text = lines([...AGENTS, ENVIRONMENT, ...combos]);
    expect(names(convert([text]))).toEqual(["Bo X & Cy X", "Cy X & Ann X", "Ann X & Bo X"]);
    expect(convert([text], 2)).toMatchObject({ scenarios: { length: 2 }, available: 3 });
  });

  it.each([
    [`${lines([ENVIRONMENT])}\n{"pk":`, "f2, line 2: it is not valid JSON"],
    ['[{"pk": 1},', "f2 is not valid JSON"],
    [lines([ENVIRONMENT, { ...ENVIRONMENT, agent_goals: ["One."] }]), "f2, line 2: agent_goals"],
    [lines([{ ...ENVIRONMENT, relationship: 9 }]), "f2: relationship: must be 0 to 5"],
    [lines([ENVIRONMENT, { env_id: "e1", agent_ids: ["Ann", "Di"] }]), 'f2, line 2: no file holds the agent "Di"'],
    ['[{"title": "x"}]', "f2, item 1: this is no Sotopia profile"],
    ["[]", "No file holds an environment"],
  ])("are refused with the place and the cause: %#", (text, message) => {
    expect(() => convert([lines(AGENTS), text])).toThrow(message);
  });
});
