// The size of a shared site of the paper's larger design, and how soon its pages show. Usage: npx tsx bench/share.ts [HOME]
// A home that is named is kept, and its study is played only once. CHROME_PATH names the browser.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, type Locator } from "playwright-core";
import { commandOutput, example, freshHome, report, runStudy, SCRATCH } from "./harness";

const REPEATS = 5;

const home = process.argv[2] ? { CETERIS_HOME: process.argv[2] } : freshHome();
const { result } = await runStudy(await example("politeness"), home);
const start = performance.now();
const site = JSON.parse(await commandOutput(["share", result.study, "--out", join(SCRATCH, "site"), "--json"], home));
const seconds = (performance.now() - start) / 1000;
report("made", { replays: result.counts.replays, seconds, files: site.files, megabytes: site.bytes / 1e6 });

const times = new Map<string, number[]>();
for (let repeat = 0; repeat < REPEATS; repeat++) {
  // A new browser has nothing cached.
  const browser = await chromium.launch({ executablePath: process.env.CHROME_PATH || "/usr/bin/chromium" });
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  async function time(label: string, act: () => Promise<unknown>, shown: Locator): Promise<void> {
    const from = performance.now();
    await act();
    await shown.first().waitFor();
    times.set(label, [...(times.get(label) ?? []), performance.now() - from]);
  }
  const follow = (name: string | RegExp) => (): Promise<void> => page.getByRole("link", { name }).first().click();
  const open = (): Promise<unknown> => page.goto(pathToFileURL(site.page).href, { waitUntil: "commit" });
  await time("first chart", open, page.locator("circle[data-estimate]"));
  await time("an effect's units", follow(/^politeness.all_bald − control,/), page.getByText("Mean in control"));
  await time("a replay", follow("politeness.all_bald 1"), page.getByText("From the fork on"));
  await page.goBack();
  await time("the rewrites", follow("Rewrites"), page.getByText("at the gate"));
  await browser.close();
}
for (const [label, all] of times)
  report(label, { medianMs: all.sort((a, b) => a - b)[REPEATS >> 1] as number, slowestMs: all.at(-1) as number });
