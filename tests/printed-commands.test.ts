import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { commandLine, inPageWords } from "../apps/web/src/format";
import { inRepository } from "./home.fixture";

// A copy of its own, whose actions can be taken out.
const { program } = await import("../apps/cli/src/program.ts?parse-only");
for (const command of program.commands) command.action(() => {}).configureOutput({ writeErr() {} });
const parse = (words) => program.parseAsync(words, { from: "user" });

function linesIn(...folders) {
  const files = folders.flatMap((folder) =>
    readdirSync(inRepository(folder), { recursive: true })
      .filter((file) => /\.tsx?$/.test(file) && !/\.(test|fixture)\.|command/.test(file))
      .map((file) => inRepository(`${folder}/${file}`)),
  );
  return files
    .flatMap((file) => readFileSync(file, "utf8").split("\n"))
    .filter((line) => !/^\s*(\/[/*]|\*)/.test(line));
}

const pages = linesIn("apps/web/src");

it("every command that a page or a message shows is one that the program takes", async () => {
  const onPages = pages
    .flatMap((line) => /<Command words=\{\[(.+?)\]\}/.exec(line)?.[1] ?? [])
    .map((list) => list.split(", ").map((word) => /^"(.*)"$/.exec(word)?.[1] ?? "some-name"));
  const inMessages = linesIn(...["features", "runner", "models", "experiment"].map((name) => `packages/${name}/src`))
    .flatMap((line) => line.replace(/\$\{[\w.]+\}/g, "some-name").match(/"ceteris [^"]+"/g) ?? [])
    .flatMap((mention) => inPageWords(mention, new Map()).filter((piece) => piece.command));
  expect(onPages).toContainEqual(["run", "some-name"]);
  expect(inMessages).toContainEqual({ command: ["setup", "trainer"] });
  for (const words of [...onPages, ...inMessages.map(({ command }) => command)]) {
    await expect.soft(parse(words), words.join(" ")).resolves.toBeDefined();
    expect.soft(program.commands.map((command) => command.name())).toContain(words[0]);
  }
  await expect(parse(["play"])).rejects.toThrow("missing required argument");
});

it("no page writes a command out by hand", () => {
  expect(pages.filter((line) => /[\s>“]ceteris [a-z]/.test(line))).toEqual([]);
});

it("a shell reads a printed command back as its words", () => {
  const words = ["run", "première.yaml", "it's a $(test) `x` *.yaml", ""];
  const read = execFileSync("sh", ["-c", `printf '%s\\n' ${commandLine(words)}`], { encoding: "utf8" });
  expect(read.split("\n").slice(0, -1)).toEqual(["npx", "ceteris", ...words]);
});
