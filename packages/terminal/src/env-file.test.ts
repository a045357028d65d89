import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { expect, it } from "vitest";
import { parseEnvFile } from "./env-file";

const read = (text, outer = {}) => parseEnvFile(text, ".env", outer);
const PLAIN = "# Ours\nLAB_BASE_URL=http://127.0.0.1:8000/v1\nLAB_API_KEY=secret\n";

it.each([
  ["on Windows", PLAIN.replaceAll("\n", "\r\n")],
  ["with carriage returns alone", PLAIN.replaceAll("\n", "\r")],
  ["with lines of spaces", PLAIN.replaceAll("\n", "\n  \n")],
  ["in lower case", PLAIN.toLowerCase()],
  ["for a shell", PLAIN.replace(/(\w+)=(.*)/g, 'export $1="$2"')],
  ["with spaces and comments", PLAIN.replace(/=(.*)/g, " = $1  # of the lab")],
  ["under a title", `Settings for the pilot\n\n${PLAIN}`],
  ["after an empty value", `LAB_API_KEY=\n${PLAIN}`],
])("reads the same settings when they are written %s", (_, text) => {
  expect(read(text)).toMatchObject({
    settings: { LAB_BASE_URL: "http://127.0.0.1:8000/v1", LAB_API_KEY: "secret" },
    warnings: [],
  });
});

it.each([
  ['"C:\\new\\runs"', "C:\\new\\runs"],
  ["~/runs", `${homedir()}/runs`],
  ["'/data/#1'", "/data/#1"],
  [" # none yet", ""],
])("reads the folder %s", (written, folder) => {
  expect(read(`CETERIS_HOME=${written}`).settings.CETERIS_HOME).toBe(folder);
});

it.each([
  ["set OPENAI_API_KEY=secret", "line 1: write it as OPENAI_API_KEY=value"],
  ['$env:OPENAI_API_KEY = "secret"', "line 1: write it as OPENAI_API_KEY=value"],
  ["\nOPENAI_API_KEY secret", "line 2: write it as OPENAI_API_KEY=value"],
  ["DATABASE_URL=postgresql://me:secret#1@127.0.0.1/db", "the # in DATABASE_URL would start a comment"],
  ["CETERIS_TOKEN=“secret”", "two straight quotes"],
  ['CETERIS_TOKEN="secret\nCETERIS_LOG="info"', "line 1: the value of CETERIS_TOKEN needs two straight quotes"],
  ["LAB_API_KEY=secret\nlab_api_key=other", "line 2: LAB_API_KEY has another value on line 1"],
])("refuses %j, and doesn't repeat the value", (text, message) => {
  expect(() => read(text)).toThrow(message);
  expect(() => read(text)).not.toThrow("secret");
});

it.each([
  ["CETRIS_HOME", "CETERIS_HOME"],
  ["CETERIS_TIMEOUT", "CETERIS_TIMEOUT_SECONDS"],
  ["DATBASE_URL", "DATABASE_URL"],
  ["LANGUAGE_TOOL_URL", "LANGUAGETOOL_URL"],
  ["OPEN_AI_API_KEY", "OPENAI_API_KEY"],
  ["DEEPSEEK_KEY", "DEEPSEEK_API_KEY"],
  ["OPENAI_API_BASE", "OPENAI_BASE_URL"],
  ["MINE_BASEURL", "MINE_BASE_URL"],
  ["LAB_APIKEY", "LAB_API_KEY"],
])("suggests for %s the setting %s, unless that is set", (name, meant) => {
  const text = `LAB_BASE_URL=http://127.0.0.1:8000\n${name}=secret`;
  expect(read(text).warnings).toEqual([`.env, line 2: ${name} is not a setting. Did you mean ${meant}?`]);
  expect(read(text, { [meant]: "x" }).warnings).toEqual([]);
});

it("has no word for other programs' settings, or for those of the example", () => {
  const example = readFileSync(new URL("../../../.env.example", import.meta.url), "utf8").replace(/^# (?=\w+=)/gm, "");
  const others = 'TEST_DATABASE_URL=a#b\nWANDB_API_KEY=x\nHF_TOKEN=x\nSECRET_KEY="two\nlines"\nPORT=1\nPORT=2\n';
  expect(read(example + others).warnings).toEqual([]);
});
