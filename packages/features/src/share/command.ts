import { join, resolve } from "node:path";
import { InputError } from "@ceteris/input";
import type { AddCommand } from "@ceteris/runner";
import { type OutputOptions, print, remark, withServices } from "@ceteris/terminal";
import { studyNamed } from "../study";
import { checkFolder, writeSite } from "./folder";
import { FRONT_PAGE } from "./front-page";
import { siteOf } from "./site";

const WARNING =
  "The site will hold the study's texts: its prompts, items, transcripts and rewrites, for anyone who has it to read.";
const HIDDEN =
  "Its effects are hidden, so the site has its design, progress and checks alone, and no look was recorded. Share it again once it has ended.";

async function share(name: string, { out, json }: OutputOptions & { out: string }): Promise<void> {
  if (out === "") throw new InputError("--out must name a folder.");
  const folder = resolve(out);
  remark(WARNING);
  const { about, files } = await withServices(async (services) => {
    const study = await studyNamed(services.database, name);
    checkFolder(folder, study.id);
    remark("Making the site. A large study takes a few minutes.");
    return siteOf(services, study);
  });
  writeSite(folder, about.id, files);
  const { study, simulated, hidden } = about;
  const bytes = [...files.values()].reduce((sum, file) => sum + file.length, 0);
  const page = join(folder, FRONT_PAGE);
  print({ json }, { study, simulated, hidden, folder, page, files: files.size, bytes }, () =>
    [
      `Wrote a site of ${study}${simulated ? " (simulated)" : ""} to ${folder}, ${(bytes / 1e6).toFixed(1)} MB.`,
      ...(hidden ? [HIDDEN] : []),
      `Open ${page}, or put the whole folder on any static host.`,
    ].join("\n"),
  );
}

export function addShare(command: AddCommand): void {
  command("share <name>", "write a study, with its texts, as a static site that opens without Ceteris")
    .requiredOption("--out <dir>", "a new or empty folder, or one with an earlier site of the study, which is replaced")
    .action(share);
}
