import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { talkativeLog } from "../../packages/features/src/import/recorded.fixture";
import { until } from "../ceteris.fixture";
import { inRepository, newFolder } from "../home.fixture";
import { REFINER_RECIPE, standInTrainer } from "../trainer.fixture";
import { inBrowser } from "./dashboard.fixture";

const EFFECT = "contrast=range.low+-+control&outcome=speaker_trust_before_vote";
const FAILED = "This could not be loaded";
const LEAKED_VALUE = /.{0,40}(undefined|NaN|\[object Object\])/g;

/**
 * Each address, with words that show once it has something on it. A name in braces is filled in by `makeRuns`. These
 * are loaded afresh, as from a bookmark.
 */
const LOADS = {
  "/rate#{token}": "Item 1 of",
  "/": "Current studies",
  "/manual/architecture": "Glossary",
  "/traces/cup/1": "Who moved whom",
  "/tournaments/cup/games": "Game 1",
  "/tournaments/cup/games/1": "Played by",
  "/imports/people": "Game 1",
  "/imports/people/validation": "Estimate",
  "/imports/people/annotation": "No annotation tasks yet",
  "/training": "tuned",
  "/training/tuned": "Parrots",
};

/** Other tests load these pages afresh. Here they are reached as by a link, which takes half the time. */
const MOVES = {
  "/new?clone=demo": "How this was estimated",
  "/runs": "tuned",
  "/providers": "Not set up",
  "/studies/paused": "Resume",
  "/studies/unknown": FAILED,
  "/studies/demo?paper=1": "What was found",
  [`/studies/demo/effect?${EFFECT}`]: "Unit by unit",
  "/studies/demo/games": "Winner",
  "/studies/demo/games/1": "Trust over time",
  "/studies/demo/games/1?view=checkpoints": "Left out of",
  "/studies/demo/games/1?edit={statement}": "New words",
  "/studies/demo/rewrites": "at the gate",
  "/studies/demo/what-ifs": "Replays a side",
  "/studies/demo/plan": "To detect an effect",
  "/studies/demo/validation": "Validations",
  "/studies/demo/gate": "Target",
  "/studies/demo/annotation": "People",
  "/replays/{replay}": "From the fork on",
  "/replays/{replay}?view=steps&calls={fork}": "Exact prompt",
  "/what-ifs/{whatIf}": "Trust in each seat",
  "/tournaments": "cup",
  "/tournaments/new": "Deals and calls",
  "/tournaments/cup": "Paired differences",
  "/imports": "people",
  "/imports/people/games/1": "an explanation from Bo",
  "/training/new": "Machine",
  "/calibration": "False alarms",
  "/measure": "ceteris setup syntax",
};

const VISITS = { ...LOADS, ...MOVES };

/** Gives every page something to show, and returns what the addresses need. */
async function makeRuns({ api, finished, standIn }) {
  const run = async (path, body) => {
    const { id, run, validation } = await api(path, body);
    return (await finished(`/runs/${(run ?? validation)?.id ?? id}`)).id;
  };
  // Six games are the fewest that give intervals.
  const study = await run("/studies", {
    name: "demo",
    games: 6,
    controls: 1,
    options: { maxDays: 1, maxUtterances: 2 },
    models: { player: "sim/biased" },
    arms: ["range.low", "range.neutral"],
    contrasts: [["range.low", "range.neutral"]],
  });
  const [unit] = (await api(`/studies/demo/by-unit?${EFFECT}`)).items;
  const replay = await api(`/replays/${unit.replays.find(({ arm }) => arm === "range.low").id}`);
  const { events } = (await api("/studies/demo/games/1")).transcript;
  const statement = events.find(({ type, phase }) => type === "said" && phase === "talk").id;
  const whatIf = await run("/studies/demo/what-ifs", { game: 1, statement, text: "No read.", replicates: 2 });
  await run(`/runs/${study}/validations`, { games: 1, passages: 2, rewrites: 2 });
  await run("/studies/demo/corruption-tests", { items: 2 });
  const task = { name: "plain", arm: "range.low", raters: ["x", "y"], items: 4 };
  const { links } = await api(`/runs/${study}/annotations`, task);

  const entrants = [{ model: "sim/fair" }, { model: "sim/biased" }];
  await run("/tournaments", { name: "cup", game: "onuw", options: { players: 3, talkRounds: 1 }, deals: 2, entrants });
  await run("/traces/cup/1", {});
  await api("/imports", { collection: "people", files: [{ path: "a.log", base64: btoa(talkativeLog(1)) }] });
  await run("/training", { ...REFINER_RECIPE, name: "tuned" });
  await api("/calibration", { game: "scene", answers: ["read"], studies: 2, games: [6] });
  await until(async () => (await api("/calibration")).status === "done");
  standIn.options.quota = 0;
  await api("/studies", { name: "paused", games: 1, models: { player: "standin/any" }, arms: ["range.low"] });
  return { statement, whatIf, replay: replay.id, fork: replay.unit.fork, token: links[0].path.split("#")[1] };
}

test("every page of the dashboard is among those visited", () => {
  const pages = readdirSync(inRepository("apps/web/src/app"), { recursive: true })
    .filter((path) => /(^|\/)page\.tsx$/.test(path))
    .map((path) => `/${path}`.replace(/\/\([^/]+\)/g, "").replace(/(?<=.)\/page\.tsx$|page\.tsx$/, ""));
  // As in Next, /training/new is its own page, and no visit to /training/[name].
  const pageAt = (path) =>
    pages.find((page) => page === path) ??
    pages.find((page) => new RegExp(`^${page.replace(/\[\[.+\]\]/, ".+").replace(/\[\w+\]/g, "[^/]+")}$`).test(path));
  expect(new Set(Object.keys(VISITS).map((address) => pageAt(address.split(/[?#]/)[0])))).toEqual(new Set(pages));
});

inBrowser(
  "accessibility",
  (lab) => {
    test("axe finds nothing serious on any page in either theme, and no page is wider than a phone", async () => {
      const { page } = lab;
      const parts = await makeRuns(lab);
      for (const [address, words] of Object.entries(VISITS)) {
        const path = address.replace(/\{(\w+)\}/g, (_, name) => parts[name]);
        if (address in LOADS) await page.goto(path);
        else await Promise.all([page.waitForURL(path), page.evaluate((to) => window.next.router.push(to), path)]);
        const shown = page.locator("main, [role=dialog]").getByText(words).filter({ visible: true }).first();
        expect.soft(await shown.waitFor({ timeout: 30_000 }).catch(String), address).toBeUndefined();
        expect.soft(await lab.faults()).toEqual([]);
        expect.soft(await page.getByText(FAILED).count(), address).toBe(words === FAILED ? 1 : 0);
        expect.soft((await page.locator("main").allTextContents()).join().match(LEAKED_VALUE), address).toBeNull();
      }
    }, 600_000);
  },
  standInTrainer(newFolder()),
);
