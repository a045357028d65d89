// Follows each guide as a reader would, with the very blocks that its Markdown holds.
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { parse } from "csv-parse/sync";
import { expect, it, onTestFinished } from "vitest";
import { AIWOLF } from "../../packages/features/src/import/logs/samples.fixture";
import { installation, provider } from "../ceteris.fixture";
import { inRepository } from "../home.fixture";
import { argumentsOf, blocksOf, commandsIn, pagesIn, read } from "../manual.fixture";

const INTERPRETERS = {
  python: [process.env.PYTHON ?? "python3", "block.py"],
  r: [process.env.RSCRIPT ?? "Rscript", "block.R"],
  // These blocks have no annotations, and tests/package-types.test.ts checks their types.
  ts: [process.execPath, "block.mjs"],
};

/** The one change to what a reader runs: the stand-in answers in place of a model that would be downloaded. */
const withoutDownloads = (text) => text.replace(/\bhf\/[\w-]+\/[\w.-]+/g, "standin/any");

/** A new installation, with a clone's examples and the folder of logs that a reader is taken to have. */
function readersFolder() {
  const ceteris = installation();
  cpSync(inRepository("examples"), join(ceteris.folder, "examples"), { recursive: true });
  for (const name of readdirSync(inRepository("examples")).filter((name) => name.endsWith(".yaml")))
    ceteris.write(`examples/${name}`, withoutDownloads(read(`examples/${name}`)));
  for (const folder of ["logs", "node_modules"]) mkdirSync(join(ceteris.folder, folder));
  symlinkSync(inRepository(""), join(ceteris.folder, "node_modules/ceteris"));
  ceteris.write("logs/game.log", AIWOLF);
  return ceteris;
}

/** Returns what each program printed, and the folder that it all happened in. */
async function follow(page) {
  const ceteris = readersFolder();
  const { url } = await provider({ logprobs: true, legal: true, seed: "guides" });
  const env = { STANDIN_BASE_URL: url, OPENAI_BASE_URL: url, OPENAI_API_KEY: "stand-in", HF_HUB_OFFLINE: "1" };
  const place = { cwd: ceteris.folder, env: { PATH: process.env.PATH, CETERIS_HOME: ceteris.home, ...env } };
  const run = async (program, ...args) => (await promisify(execFile)(program, args, place)).stdout;
  const printed = [];
  let server = null;

  async function carryOut(command, extra) {
    const args = argumentsOf(command);
    if (args) {
      const { status, stdout, stderr } = await ceteris.command([...args, ...extra], env);
      return expect(status, `${command}\n${stdout}${stderr}`).toBe(0);
    }
    if (command.includes("localhost:3000") && !server) {
      server = await ceteris.serve(env);
      onTestFinished(() => server.stop("SIGTERM"));
    }
    await run("bash", "-c", command.replace("localhost:3000", server ? new URL(server.url).host : "$&"));
  }

  for (const { language, text, title, skip, "dry-run": dryRun } of blocksOf(page)) {
    if (title) ceteris.write(title, withoutDownloads(text));
    else if (language === "sh" && !skip)
      for (const command of commandsIn(text)) await carryOut(command, dryRun ? ["--dry-run"] : []);
    else if (language in INTERPRETERS) {
      const [program, file] = INTERPRETERS[language];
      printed.push({ language, text: await run(program, ceteris.write(file, text)) });
    }
  }
  return { printed, folder: ceteris.folder };
}

const PUBLISH = "docs/guides/publish.md";

it.each(pagesIn("docs/guides").filter((page) => page !== PUBLISH))("works as written: %s", async (page) => {
  const blocks = blocksOf(page);
  const commands = blocks.filter(({ language, skip }) => language === "sh" && !skip).map(({ text }) => text);
  expect(commands).not.toEqual([]);
  for (const { language, title } of blocks) if (title && language === "yaml") expect(commands.join()).toContain(title);
  await follow(page);
});

it(`works as written, and recomputes the study's own estimates in Python and in R: ${PUBLISH}`, async () => {
  const { printed, folder } = await follow(PUBLISH);
  const rowsOf = (text) => parse(text, { columns: true, bom: true, skip_empty_lines: true });
  const effects = rowsOf(readFileSync(join(folder, "bundle/effects.csv"), "utf8")).filter(
    ({ contrast, outcome }) => outcome === "speaker_trust_before_vote" && contrast.endsWith(" - control"),
  );
  expect(effects.length).toBeGreaterThan(1);
  for (const language of ["python", "r"]) {
    const rows = rowsOf(printed.find((block) => block.language === language).text);
    const recomputed = Object.fromEntries(rows.map(({ arm, estimate }) => [`${arm} - control`, Number(estimate)]));
    for (const { contrast, estimate } of effects)
      expect(recomputed[contrast], language).toBeCloseTo(Number(estimate), 10);
  }
});
