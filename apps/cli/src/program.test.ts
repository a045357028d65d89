import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { program } from "./program";

it("lists every command once, under what a researcher wants to do", () => {
  const sections = program.helpInformation().split("\n\n").slice(3);
  const groups = Object.fromEntries(sections.map((text) => [text.split("\n")[0], text.match(/(?<=^ {2})[a-z-]+/gm)]));
  expect(Object.values(groups).flat().sort()).toEqual([...program.commands.map((each) => each.name()), "help"].sort());
  expect(groups).not.toHaveProperty("Commands:");
  expect(groups).toMatchObject({
    "Run studies and games:": ["serve", "run", "play"],
    "Design a study before you pay for it:": expect.arrayContaining(["plan", "preregister"]),
    "Read and share results:": expect.arrayContaining(["report", "analyze", "export", "sql"]),
  });
});

it("starts without the packages that only a call or a queue needs", () => {
  const loaded = new Set(["./cli.js"]);
  for (const name of loaded) {
    const code = name.startsWith("./") ? readFileSync(new URL(`../../../dist/${name}`, import.meta.url), "utf8") : "";
    for (const [, source] of code.matchAll(/^(?:import|}) (?:.*from )?"(.+)";$/gm)) loaded.add(source);
  }
  expect(loaded).toContain("commander");
  for (const name of ["@anthropic-ai/sdk", "openai", "undici", "bullmq", "ioredis", "@prisma/client/runtime/client"])
    expect(loaded).not.toContain(name);
});
