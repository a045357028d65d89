// Reads the manual's Markdown.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { inRepository } from "./home.fixture";

const FENCED = /^```(\w*)(.*)\n((?:.*\n)*?)```$/gm;

export const read = (path) => readFileSync(inRepository(path), "utf8");

export const pagesIn = (folder) =>
  readdirSync(inRepository(folder), { recursive: true })
    .filter((path) => path.endsWith(".md"))
    .map((path) => `${folder}/${path}`)
    .sort();

export const proseOf = (page) => read(page).replace(FENCED, "");

/** A page's blocks of code, each with the marks that follow its language: `title`, `skip` or `dry-run`. */
export function blocksOf(page) {
  return [...read(page).matchAll(FENCED)].map(([, language, marks, text]) => ({
    ...Object.fromEntries([...marks.matchAll(/([\w-]+)="([^"]+)"/g)].map(([, name, value]) => [name, value])),
    language,
    text,
  }));
}

/** The commands of a block of shell. One goes on over a line that is indented. */
export const commandsIn = (text) => text.trim().split(/\n(?=\S)/);

/** What a shell would pass to `ceteris`, or undefined for any other command. */
export function argumentsOf(command) {
  const [, rest] = /^(?:\w+=\S+ )*(?:npx )?ceteris (.*)/s.exec(command) ?? [];
  // A test's process is large, so starting a shell from it takes a tenth of a second.
  if (!rest || /^[\w ./=,:-]+$/.test(rest)) return rest?.trim().split(/ +/);
  return execFileSync("bash", ["-c", `printf '%s\\0' ${rest}`], { encoding: "utf8" })
    .split("\0")
    .slice(0, -1);
}
