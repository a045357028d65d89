// A site is its front page and one folder, which is named after its contents. So the folder is written first, beside any
// earlier one, and one rename of the front page then swaps the whole site. No host's cache can mix the two either.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { errorCode, InputError } from "@ceteris/input";
import { FRONT_PAGE, studyOfPage } from "./front-page";
import { ASSETS, type Site } from "./site";

function onDisk(folder: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    const cause = errorCode(error) === "ENOTDIR" ? "a file is in the way" : error.message;
    throw new InputError(`Can't write a site to ${folder}: ${cause}.`);
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (errorCode(error) === "ENOENT") return [];
    throw error;
  }
}

/** Names such as `.git` are no reason to refuse a folder, since a checkout is a common way to a static host. */
export function checkFolder(folder: string, studyId: string): void {
  onDisk(folder, () => {
    const names = namesIn(folder).filter((name) => !name.startsWith(".") && !ASSETS.test(name));
    const earlier = names.includes(FRONT_PAGE) && studyOfPage(readFileSync(join(folder, FRONT_PAGE), "utf8"));
    if (names.length === 0 || earlier === studyId) return;
    const held = earlier ? "the site of another study" : `other things, such as ${names[0]}`;
    throw new InputError(`${folder} holds ${held}. Nothing was written. Choose a new or empty folder for --out.`);
  });
}

/** Whole or not at all. Of what is there already, only an earlier site of the same study is touched. */
export function writeSite(folder: string, studyId: string, files: Site["files"]): void {
  checkFolder(folder, studyId);
  onDisk(folder, () => {
    const assets = dirname([...files.keys()].find((path) => path !== FRONT_PAGE) as string);
    const draft = join(folder, assets, FRONT_PAGE);
    const made = mkdirSync(join(folder, assets), { recursive: true });
    try {
      for (const [path, bytes] of files) writeFileSync(path === FRONT_PAGE ? draft : join(folder, path), bytes);
      renameSync(draft, join(folder, FRONT_PAGE));
    } catch (error) {
      if (made) rmSync(made, { recursive: true, force: true });
      throw error;
    }
    for (const name of namesIn(folder))
      if (ASSETS.test(name) && name !== assets) rmSync(join(folder, name), { recursive: true });
  });
}
