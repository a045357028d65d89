// What the build publishes beside the code: the library's declarations, and the study file's schema.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkStudy, parseStudyFile } from "@ceteris/experiment";
import Ajv from "ajv";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { inRepository, newFolder } from "./home.fixture";

const read = (path) => readFileSync(inRepository(path), "utf8");

const TYPED = `
  import { analyze, defineOutcome, runStudy } from "ceteris";
  import type { Arm, GameEvent, Model, ModelSettings, Outcome, Replay, RunOptions, Study, StudyResult, Transcript, Utterance } from "ceteris";
  const hard: ModelSettings = { model: "lab/m", as: "hard", reasoning: "high" };
  const study: Study = {
    name: "typed",
    replay: "probe",
    models: { player: hard, listeners: ["sim/fair", hard] },
    contrasts: [["range.low", "loud"]],
    scene: { items: [{ text: "Hi." }], treat: "a", ask: { yes: { choices: { Yes: 1 } } } },
    arms: ["range.low", { name: "frank", prefix: "Frankly, " }, { name: "loud", summary: "Loud.", edit: (text) => text.toUpperCase() }],
    outcomes: [defineOutcome({ name: "n", label: "N", meaning: "N.", scale: "count", compute: ({ replay }) => replay.events.length })],
  };
  const { counts, effects, spend, verdicts }: StudyResult = await runStudy(study);
  export const figures: (number | null | undefined)[] = [counts.games, spend.costUsd, effects[0]?.ci?.[1], verdicts[0]?.margin];
  export const p: number | null | undefined = (await analyze("outcomes.csv", { study })).effects[0]?.pHolm;`;

/** Each must fail, with these words. */
const MISTAKES = [
  ['runStudy({ name: "s", arms: [], gmaes: 8 })', "'gmaes' does not exist"],
  ['runStudy({ name: "s", arms: [], replay: "half" })', '"half"'],
  ['runStudy({ name: "s", arms: [], models: { player: { model: "m", reasoning: "max" } } })', '"max"'],
  ['runStudy({ name: "s" })', "'arms' is missing"],
  ['runStudy({ name: "s", arms: [{ name: "a", summary: "A.", edit: () => 1 }] })', "number"],
  ['(await runStudy({ name: "s", arms: [] })).efects', "'efects' does not exist"],
  ['(await analyze("a.csv")).effects[0].p.toFixed()', "possibly 'null'"],
  ["analyze([{ game: 1, unit: 1, replicate: 0 }])", "'arm' is missing"],
];

it("compiles typed programs and the docs' examples with no other package, and refuses mistakes", () => {
  const project = newFolder();
  const installed = join(project, "node_modules", "ceteris");
  mkdirSync(join(installed, "dist"), { recursive: true });
  const declarations = readdirSync(inRepository("dist")).filter((name) => name.endsWith(".d.ts"));
  for (const path of ["package.json", ...declarations.map((name) => `dist/${name}`)])
    copyFileSync(inRepository(path), join(installed, path));
  const examples = [...read("docs/guides/programs.md").matchAll(/```ts\n(.*?)```/gs)].map(([, code]) => code);
  expect(examples.length).toBeGreaterThan(1);
  const files = [
    ...[TYPED, read("examples/plugin.mjs"), ...examples].map((code, at) => [`right${at}.mts`, code]),
    ...MISTAKES.map(([code], at) => [`wrong${at}.mts`, `import { analyze, runStudy } from "ceteris";\n${code};`]),
  ];
  for (const [name, code] of files) writeFileSync(join(project, name), code);

  const flags = "--strict --noEmit --module nodenext --target es2023 --skipLibCheck false --pretty false".split(" ");
  const tsc = [inRepository("node_modules/typescript/bin/tsc"), ...flags, ...files.map(([name]) => name)];
  const { stdout } = spawnSync(process.execPath, tsc, { cwd: project, encoding: "utf8" });
  expect(stdout.trim().split(/\n(?=\S)/)).toEqual(
    MISTAKES.map(([, words], at) => expect.stringMatching(new RegExp(`^wrong${at}\\.mts.*${words}`, "s"))),
  );
});

it("ships a schema that every example study names and meets, and that refuses mistakes", () => {
  const fits = new Ajv({ strict: false }).compile(JSON.parse(read("dist/study.schema.json")));
  const texts = readdirSync(inRepository("examples"))
    .filter((name) => name.endsWith(".yaml"))
    .map((name) => read(`examples/${name}`))
    .filter((text) => !parse(text).method);
  expect(texts.length).toBeGreaterThan(5);
  for (const text of texts) {
    expect(text).toMatch(/^# yaml-language-server: \$schema=\.\.\/dist\/study\.schema\.json$/m);
    expect(fits(parse(text)) || fits.errors, text).toBe(true);
  }
  const study = { $schema: "study.schema.json", name: "s", arms: ["range.low"] };
  expect(fits(study)).toBe(true);
  for (const mistake of [{ gmaes: 8 }, { replay: "half" }, { arms: [] }])
    expect(fits({ ...study, ...mistake })).toBe(false);
});

it("takes $schema in a study file for no part of the study", () => {
  const study = { name: "s", arms: ["range.low"] };
  const text = JSON.stringify({ $schema: "./node_modules/ceteris/dist/study.schema.json", ...study });
  expect(parseStudyFile(text, "s.json").spec).toStrictEqual(checkStudy(study));
});
