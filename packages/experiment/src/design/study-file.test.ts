import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { checkAmendment } from "./amendment";
import { checkStudy } from "./check";
import { parseStudyFile, readStudyFile } from "./study-file";

const parse = (text) => parseStudyFile(text, "s.yaml").spec;
const BASE = "name: s\narms: [range.low]\n";

it("needs only a name and arms", () => {
  expect(parse(BASE)).toMatchObject({
    version: 1,
    game: "werewolf",
    games: 30,
    seed: 1,
    replicates: 1,
    controls: 2,
    concurrency: 32,
    budgetUsd: null,
    flip: "flip_self",
    models: { player: "sim/fair", rewriter: "sim/fair", judge: "sim/fair" },
    primary: ["speaker_trust_before_vote", "votes_received"],
    options: { werewolves: 2, villagers: 3 },
  });
});

it("takes the rewriter from the player and the judge from the rewriter", () => {
  expect(parse(`${BASE}models: { player: a/x, rewriter: b/y }`).models).toEqual({
    player: "a/x",
    rewriter: "b/y",
    judge: "b/y",
  });
});

it("reads JSON, and reads a checked study back unchanged", () => {
  const spec = parse(BASE);
  expect(parse(JSON.stringify(spec, null, "\t"))).toEqual(spec);
});

const PLAIN = `name: s
arms:
  - name: no
    prefix: "1,5"
primary: [votes_received]
temperature: 0.5
budgetUsd: 20
options:
  sheriff: false
`;

it.each([
  ["on Windows", `\uFEFF${PLAIN.replaceAll("\n", "\r\n")}`],
  ["with carriage returns alone", PLAIN.replaceAll("\n", "\r")],
  ["from a web page", PLAIN.replaceAll(" ", "\u00a0")],
  ["in capitals", PLAIN.replace(/\w+:/g, (key) => key.toUpperCase())],
  ["with underscores", PLAIN.replace("budgetUsd", "budget_usd")],
  ["with a decimal comma, and a number in quotes", PLAIN.replace("0.5", "0,5").replace("20", '"20"')],
  ["by R's yaml", PLAIN.replace("[votes_received]", "votes_received").replace("false", "no")],
  [
    "by R's jsonlite",
    '{"name":["s"],"arms":[{"name":["no"],"prefix":["1,5"]}],"primary":["votes_received"],"temperature":[0.5],"budgetUsd":[20],"options":{"sheriff":[false]}}',
  ],
])("reads the same study when it is written %s", (_, text) => {
  expect(parse(text)).toEqual(parse(PLAIN));
  expect(parse(text)).toMatchObject({ arms: [{ name: "no", prefix: "1,5" }], temperature: 0.5, budgetUsd: 20 });
});

it.each([
  ["", /^s.yaml: a study file is a set of fields/],
  ["name: s\narms: [range.low\n", /^s.yaml, line \d: this is not valid YAML/],
  [`${BASE}name: t`, /^s.yaml, line 3: this is not valid YAML/],
  ["name: s", "s.yaml: arms: is required."],
  ["name: s\narm: [range.low]", 's.yaml, line 2: arm: is not a setting. Did you mean "arms"?'],
  [`${BASE}budgetUSDD: 5`, 's.yaml, line 3: budgetUSDD: is not a setting. Did you mean "budgetUsd"?'],
  [`${BASE}games: 8\nGames: 9`, /line 4: Games: is not a setting/],
  [`${BASE}Models:\n  Player: 7`, /line 4: models.player: must be text/],
  [`${BASE}budgetUsd: 1,200`, "s.yaml, line 3: budgetUsd: must be a number."],
  [`${BASE}budgetUsd: NA`, "s.yaml, line 3: budgetUsd: must be a number."],
  [`${BASE}games: "true"`, "s.yaml, line 3: games: must be a number."],
  ["name: s\narms:\n  - name: x\n    prefix: “Frankly, ”", /line 4: curly quotes would be part of the text/],
  ["name: s\narms: [{ name: x, prefix: “Frankly, ” }]", /line 2: curly quotes would be part of the text/],
  [
    "name: s\narms:\n  - range.low\n  - range.lwo",
    's.yaml, line 4: arms[1]: there is no arm "range.lwo". Did you mean "range.low"?',
  ],
  ["name: s\narms: [range.low, range.low]", /arms\[1\]: "range.low" is listed twice/],
  ["name: s\narms: [{ name: Control, prefix: x }]", /every study has a "control" already/],
  ["name: s\narms: [{ name: x }]", /arms\[0\]: needs either an instruction, or a prefix or suffix/],
  ["name: s\narms: [{ name: x, prefix: a, instruction: b }]", /and only one of these/],
  ["name: s\narms: [{ name: x, prefx: a }]", /arms\[0\].prefx: is not a setting. Did you mean "prefix"/],
  ["name: s\narms: [7]", /arms\[0\]: must be text, or must be a set of fields/],
  ["name: ../s\narms: [range.low]", /line 1: name: must start with a letter or digit/],
  [`${BASE}games: many`, "s.yaml, line 3: games: must be a number."],
  [`${BASE}games: 0`, "s.yaml, line 3: games: must be 1 or more."],
  [`${BASE}games: 1000000`, /games: must be 3000 at most/],
  [`${BASE}games: 3000\nreplicates: 50`, /about 3672000 replays, and the limit is 500000/],
  [`${BASE}budgetUsd: 0`, /budgetUsd: must be above 0/],
  [`${BASE}game: chess`, /there is no game "chess". The choices are: werewolf/],
  [`${BASE}options:\n  werewolves: 5`, /line 3: options: the village needs at least two more players/],
  [`${BASE}options:\n  sherif: false`, /line 4: options.sherif: is not a setting. Did you mean "sheriff"/],
  [`${BASE}contrasts: [[range.low, range.high]]`, /contrasts\[0\]: the study has no arm "range.high"/],
  [`${BASE}primary: [votes_recieved]`, /Did you mean "votes_received"/],
  [`${BASE}version: 2`, /a later format needs a later Ceteris/],
  [`${BASE}options: ${"[".repeat(70)}${"]".repeat(70)}`, /nests more than 64 levels/],
  [`${BASE}options: ${"[".repeat(100_000)}${"]".repeat(100_000)}`, /nests more than 64 levels/],
  [`${BASE}options: &loop { again: *loop }`, /nests more than 64 levels/],
])("refuses a bad study file with its place and cause: %#", (text, message) => {
  expect(() => parse(text)).toThrow(
    expect.objectContaining({
      code: "bad_input",
      message: typeof message === "string" ? message : expect.stringMatching(message),
    }),
  );
});

const EXAMPLES = fileURLToPath(new URL("../../../../examples/", import.meta.url));

const STUDIES = readdirSync(EXAMPLES).filter((file) => /^(?!train-|plugin\.).*\.yaml$/.test(file));

it.each(STUDIES)("reads the example %s", async (file) => {
  expect(`${(await readStudyFile(EXAMPLES + file)).spec.name}.yaml`).toBe(file);
});

const amend = (change) => () => checkAmendment(parse(BASE), checkStudy({ name: "s", arms: ["range.low"], ...change }));

it("lets a known study gain games or change its budget and concurrency", () => {
  expect(amend({ games: 60, budgetUsd: 5, concurrency: 1 })).not.toThrow();
});

it.each([
  [{ games: 29 }, "games was 30 and is now 29"],
  [{ arms: ["range.low", "range.high"] }, 'and is now ["range.low","range.high","style.paraphrase"]'],
  [{ models: { judge: "sim/biased" } }, 'models.judge was "sim/fair" and is now "sim/biased"'],
  [{ options: { sheriff: false } }, "options.sheriff was true and is now false"],
])("refuses any other change, and names the field: %j", (change, message) => {
  expect(amend(change)).toThrow(message);
});

const SCENE = `  items: [{ text: Hello there. }]
  turns: [{ speaker: host, say: Welcome. }, { speaker: guest, say: "{{text}}" }]
  treat: guest
  ask: { ok: { of: host, question: Polite?, choices: { "Yes": 1, "No": 0 } } }`;
const withArm = (fields) => `name: s\narms:\n  - name: own\n    ${fields}\n`;

it.each([
  [withArm("prefix: Frankly, "), /line 4: .*prefix: .*Quote it, as in "Frankly, "/],
  [withArm("Suffix: Trust me."), /line 4: .*Quote it, as in " Trust me."/],
  ["name: s\narms: [{ name: own, prefix: Frankly, }]", /line 2: .*Quote it/],
  [`${BASE}scene:\n  positiveControl: { suffix: I lied., lowers: ok }\n${SCENE}`, /line 4: .*" I lied."/],
  [withArm("instruction: Speak like the #1 expert."), /line 4: YAML takes "#"/],
  [withArm("instruction: End each line with #truth"), /line 4: YAML takes "#"/],
  [withArm("instruction: Avoid the # sign."), /line 4: YAML takes "#"/],
  [withArm("instruction: !important Be brief."), /line 4: YAML takes "!important" for a tag/],
])("refuses text that YAML would change: %j", (text, message) => expect(() => parse(text)).toThrow(message));

it.each([
  ['prefix: "Frankly, " #1', { prefix: "Frankly, " }],
  ['prefix: "un"', { prefix: "un" }],
  ["suffix: ...", { suffix: "..." }],
  ["instruction: Write like a C# coder. # a comment", { instruction: "Write like a C# coder." }],
  ["instruction: Be brief.\n    #instruction: Be long.", { instruction: "Be brief." }],
  ["instruction: Be brief.\ngames: 30 #10\ngame: werewolf #default", { instruction: "Be brief." }],
])("reads %j as it is meant", (fields, arm) => expect(parse(withArm(fields)).arms[0]).toMatchObject(arm));
