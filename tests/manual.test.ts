import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { studySchema } from "@ceteris/experiment";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { program } from "../apps/cli/src/program";
import { guideTo } from "../scripts/reference/guides";
import { meaningOf } from "../scripts/reference/markdown";
import { referencePages, STUDY_FIELDS } from "../scripts/reference/pages";
import { inRepository } from "./home.fixture";
import { argumentsOf, blocksOf, commandsIn, pagesIn, proseOf, read } from "./manual.fixture";

const GENERATED = referencePages();
const PAGES = ["README.md", "CHANGELOG.md", ...pagesIn("docs")];
const WRITTEN = PAGES.filter((page) => !(page in GENERATED));

/** As GitHub makes them. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

function linksOf(page) {
  return [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(#[^)]*)?\)/g)].map(
    ([, path, anchor = ""]) => (path ? join(dirname(page), path) : page) + anchor,
  );
}

function broken(addresses) {
  return [...new Set(addresses)].filter((address) => {
    const [path, anchor] = address.split("#");
    return !existsSync(inRepository(path)) || (anchor && !anchorsOf(path).includes(anchor));
  });
}

it("has a reference that is up to date, as `npm run reference` makes it", () => {
  expect(Object.keys(GENERATED).filter((page) => read(page) !== GENERATED[page])).toEqual([]);
});

it("describes every field of a study, and leads from each setting to its explanation", () => {
  expect(STUDY_FIELDS.filter(({ schema }) => !meaningOf(schema)).map(({ path }) => path)).toEqual([]);
  expect(Object.keys(studySchema.shape).filter((field) => !guideTo(field))).toEqual([]);
});

it("links only to pages and headings that exist, and from its index to every page", () => {
  expect(PAGES.flatMap((page) => broken(linksOf(page)).map((address) => `${page}: ${address}`))).toEqual([]);
  expect(["docs/README.md", ...linksOf("docs/README.md")]).toEqual(expect.arrayContaining(pagesIn("docs")));
});

it("has every page that the code, its messages and the examples name", () => {
  const places = ["apps/cli/src", "apps/web/src", "packages", "examples", "scripts", "tests", ".env.example"];
  const search = ["-rhoIE", "--exclude-dir=node_modules", "docs/[A-Za-z/-]+\\.md(#[a-z0-9_-]+)?", ...places];
  const named = execFileSync("grep", search, { cwd: inRepository(""), encoding: "utf8" });
  expect(broken(named.trim().split("\n"))).toEqual([]);
});

it("shows only commands and options that exist", () => {
  const shown = WRITTEN.flatMap((page) => [
    ...blocksOf(page).flatMap(({ language, text }) => (language === "sh" ? commandsIn(text).map(argumentsOf) : [])),
    ...[...proseOf(page).matchAll(/`(?:npx )?ceteris (\w[^`]*)`/g)].map(([, words]) => words.split(/\s+/)),
  ]).filter(Boolean);
  expect(shown.length).toBeGreaterThan(50);
  const named = (parent, name) => parent?.commands.find((command) => command.name() === name);
  const unknown = shown.filter(([first, ...rest]) => {
    const command = named(named(program, first), rest[0]) ?? named(program, first);
    const isUnknown = (word) => word.startsWith("--") && !command.options.some(({ long }) => long === word);
    return !command || rest.some(isUnknown);
  });
  expect(unknown).toEqual([]);
});

it("shows only settings that a study takes", () => {
  const blocks = WRITTEN.flatMap(blocksOf).filter(({ language }) => language === "yaml");
  expect(blocks.length).toBeGreaterThan(15);
  for (const { text } of blocks) expect(studySchema.partial().safeParse(parse(text)).error, text).toBeUndefined();
});
