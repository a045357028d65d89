import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { MEASURES } from "@ceteris/language";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { batching } from "./batching";
import { openMeasurer } from "./measurer";
import { setUpPart } from "./set-up";

const home = mkdtempSync(join(tmpdir(), "ceteris-parts-"));
afterAll(() => rmSync(home, { recursive: true }));
const open = (env = {}) => openMeasurer({ CETERIS_HOME: home, ...env });
const TEXT = "P3 are lying, and we know that we must vote now.";

function write(name, content) {
  writeFileSync(join(home, name), content);
  return join(home, name);
}

async function server(answer) {
  const listening = createServer(async (request, response) => {
    response.end(answer(request.url, new URLSearchParams(await text(request))));
  }).listen(0, "127.0.0.1");
  await once(listening, "listening");
  onTestFinished(() => listening.close());
  return `http://127.0.0.1:${listening.address().port}`;
}

it("takes the lexical measures alone with no parts, and says how to get each of the others", async () => {
  const { measure, parts } = await open();
  const [measures] = await measure([TEXT]);
  for (const { name, part } of MEASURES) expect([name, measures[name] !== null]).toEqual([name, part === "lexical"]);
  for (const { name, available } of await parts()) {
    expect(available).toBe(name === "lexical");
    expect(measures.notes.join().includes(`ceteris setup ${name}`)).toBe(!available);
  }
});

it("uses Lg10CD when it is pointed to the table, however that was saved", async () => {
  const table = write(
    "subtlex.csv",
    Buffer.from("\uFEFFWord;FREQcount;CDcount\r\nWe;5;999\r\nvote;5;9\r\n", "utf16le"),
  );
  const { measure, scale } = await open({ CETERIS_SUBTLEX: table });
  expect([scale.name, (await open()).scale.name]).toEqual(["Lg10CD", "log count"]);
  expect((await measure([TEXT]))[0].frequency).toBeCloseTo((3 + 3 + 1) / 10, 12);
});

it.each([
  ["Word,FREQcount\nwe,5", /^CETERIS_SUBTLEX: .*lacks "CDcount"/],
  ["Word,CDcount\nwe,3.5", /^CETERIS_SUBTLEX: .*line 2, column "CDcount"/],
])("refuses the table %j", async (content, message) => {
  await expect(open({ CETERIS_SUBTLEX: write("bad.csv", content) })).rejects.toThrow(message);
});

it("counts LanguageTool's errors but not its advice or a seat, and sends it only English", async () => {
  const sent = [];
  const match = (offset, length, issueType) => ({ offset, length, rule: { issueType } });
  const url = await server((path, form) => {
    sent.push([path, form.get("text")]);
    const matches = [match(3, 3, "grammar"), match(7, 5, "style"), match(0, 2, "misspelling")];
    return JSON.stringify({ software: { version: "6.8" }, matches });
  });
  const { measure } = await open({ LANGUAGETOOL_URL: `${url}/v2/` });
  const measured = await measure(["Ich glaube, dass er seine Meinung geändert hat.", TEXT]);
  expect(measured.map(({ grammarErrors }) => grammarErrors)).toEqual([null, 10]);
  expect(sent.slice(1)).toEqual([["/v2/check", TEXT]]);
});

it("gives a note and no zero when the server is not LanguageTool", async () => {
  const { measure } = await open({ LANGUAGETOOL_URL: await server(() => "<html>") });
  const [{ grammarErrors, notes }] = await measure([TEXT]);
  expect([grammarErrors, notes.join()]).toEqual([null, expect.stringContaining("no check of LanguageTool's")]);
});

it("keeps the other measures when an installed part is broken", async () => {
  const folder = join(home, "broken", "parts", "syntax");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "installed.txt"), "spaCy");
  const [measures] = await (await open({ CETERIS_HOME: join(home, "broken") })).measure([TEXT]);
  expect(measures).toMatchObject({ words: 10, clauses: null });
  expect(measures.notes.join()).toMatch(/Syntax \(spaCy\): it failed.*ceteris setup syntax/);
});

it("refuses to set up a part that doesn't exist", async () => {
  await expect(setUpPart({ CETERIS_HOME: home }, "sintax", {})).rejects.toThrow('Did you mean "syntax"?');
});

it("joins calls into one batch, gives each its own results, and goes on after a failure", async () => {
  const batches = [];
  const double = batching(async (items) => {
    batches.push(items);
    if (items.includes(0)) throw new Error("zero");
    return items.map((item) => 2 * item);
  });
  await expect(double([0])).rejects.toThrow("zero");
  expect(await Promise.all([double([1, 2]), double([3])])).toEqual([[2, 4], [6]]);
  expect(batches).toEqual([[0], [1, 2, 3]]);
});
