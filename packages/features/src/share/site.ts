// A site is the dashboard's pages of a study, built once into dist/site, with the replies that they ask for in files.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { StudySpec } from "@ceteris/experiment";
import { InputError } from "@ceteris/input";
import { ROOT, type Services, VERSION } from "@ceteris/runner";
import type { Run } from "@ceteris/store";
import { count } from "@ceteris/terminal";
import type { StudyResult } from "../study";
import { addressOf, askerOf, STUDY } from "./asking";
import { firstPage, furtherPages, type Group } from "./contents";
import { DataFiles } from "./data-files";
import { FRONT_PAGE, frontPage } from "./front-page";
import { censorOf } from "./secrets";

/** What a site says of itself. */
export interface About extends Pick<StudyResult, "id" | "study" | "simulated" | "hidden"> {
  madeAt: string;
  version: string;
}

export interface Site {
  about: About;
  /** By path. */
  files: Map<string, Uint8Array>;
}

/** The name of the folder that holds all but the front page. */
export const ASSETS = /^ceteris-[0-9a-f]{16}$/;

/** A browser holds the whole list of rewrites while it searches them. */
const MOST_REPLAYS = 100_000;

function builtPages(): Map<string, Buffer> {
  const folder = join(ROOT, "dist", "site");
  if (!existsSync(folder)) throw new InputError('The pages of a site are not built. Run "npm run build".');
  return new Map(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
}

function checkShareable({ hidden, status, counts }: StudyResult): void {
  if (hidden) return;
  if (status === "running")
    throw new InputError(
      "The study is running, so its pages would not agree. Pause it, or let it end, and then share it.",
    );
  if (counts.replays > MOST_REPLAYS)
    throw new InputError(
      `The study has ${count(counts.replays)} replays, and a site holds ${count(MOST_REPLAYS)} at most. Its report and its export have no such limit.`,
    );
}

const stateOf = ({ id, status, spec, counts }: StudyResult): string => JSON.stringify([id, status, spec.games, counts]);

/** It only reads, and so records no look: what is hidden on the dashboard is not in it. */
export async function siteOf(
  services: Services,
  run: Run<StudySpec>,
  signal = new AbortController().signal,
): Promise<Site> {
  const pages = builtPages();
  const script = String(pages.get("site.js"));
  const ask = askerOf(services, signal);
  const readStudy = (): Promise<StudyResult> => ask({ endpoint: STUDY, path: { name: run.name } });
  const study = await readStudy();
  checkShareable(study);
  const first = await firstPage(ask, study, script);
  const censor = await censorOf(services, { ...run, reason: study.reason ?? null });
  const data = new DataFiles(censor);
  const add = (group: Group): void => {
    for (const [asked, reply] of group) data.add(addressOf(asked, censor), reply);
  };

  const { id, simulated, hidden } = study;
  const about = { id, study: run.name, simulated, hidden, madeAt: new Date().toISOString(), version: VERSION };
  data.add("about", about);
  add(first);
  data.endFile();
  if (!hidden) {
    for await (const group of furtherPages(ask, study, script)) {
      add(group);
      data.endGroup();
    }
  }
  // Were it extended meanwhile, the site could hold replays that are now hidden.
  const now = await readStudy();
  if (now.hidden !== hidden || (!hidden && stateOf(now) !== stateOf(study)))
    throw new InputError("The study changed while its site was being made. Nothing was written. Share it again.");

  const assets = [...pages, ...data.end()];
  const digest = assets.reduce((sum, [, bytes]) => sum.update(bytes), createHash("sha256")).digest("hex");
  const folder = `ceteris-${digest.slice(0, 16)}`;
  const files = new Map<string, Uint8Array>(assets.map(([name, bytes]) => [`${folder}/${name}`, bytes]));
  return { about, files: files.set(FRONT_PAGE, Buffer.from(frontPage(id, folder))) };
}
