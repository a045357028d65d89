import { afterAll, expect, it } from "vitest";
import { openInstallation } from "./ceteris.fixture";
import { startStandIn } from "./stand-in/server";

const ceteris = await openInstallation();
const PRICE = { input: 2, cachedInput: 0.5, output: 8 };
const GAMES = 4;
/** Long enough that one turn gives a passage. */
const SPEECH = "I have heard what the others said, and I do not think that all of it can be true. ".repeat(5).trim();

const standIn = await startStandIn({ text: SPEECH, seed: "pilot" });
afterAll(() => standIn.close());

/** Runs a command, and adds what the provider answered and would bill for it. */
async function billed(...args) {
  const before = { ...standIn.stats };
  const result = await ceteris.command([...args, "--json"], { STANDIN_BASE_URL: standIn.url });
  const [calls, prompt, cached, completion] = ["answered", "promptTokens", "cachedTokens", "completionTokens"].map(
    (name) => standIn.stats[name] - before[name],
  );
  const usd = ((prompt - cached) * PRICE.input + cached * PRICE.cachedInput + completion * PRICE.output) / 1e6;
  return { ...result, calls, usd };
}

it("plans in dollars from what a pilot was billed", async () => {
  const study = {
    name: "pilot",
    games: GAMES,
    options: { villagers: 2, werewolves: 1, sheriff: false, maxDays: 1 },
    replay: "probe",
    controls: 1,
    models: { player: "standin/any" },
    prices: { "standin/any": PRICE },
    arms: [{ name: "hark", prefix: "Hark, " }],
  };
  const { usd } = await billed("run", ceteris.write("pilot.yaml", JSON.stringify(study)));
  const { json, calls } = await billed("plan", "pilot", "--budget", String(10.1 * usd));
  expect([calls, usd > 0.01]).toEqual([0, true]);
  expect(json.costPerGame).toBeCloseTo(usd / GAMES, 9);
  expect(json.budget.games).toBe(10 * GAMES);
  for (const { games, costUsd } of Object.values(json.needs))
    expect(costUsd.value).toBeCloseTo((games.value * usd) / GAMES, 6);
});

it("validates through a pause, and pays for no answer twice", async () => {
  const args = ["validate", "pilot", "--parts", "listeners,natural", "--passages", "3", "--games", "2"];
  standIn.options.quota = standIn.stats.answered + 10;
  const paused = await billed(...args, "--concurrency", "2");
  expect([paused.status, paused.json.status, paused.calls]).toEqual([3, "paused", 10]);
  expect(paused.json.notes.join(" ")).toContain("partial");

  standIn.options.quota = Number.POSITIVE_INFINITY;
  const { status, json, calls, usd } = await billed(...args);
  const { passages, natural } = json.results;
  expect([status, json.id, passages.drawn]).toEqual([0, paused.json.id, 3]);
  // Two questions in two orders for a passage, and three passes for an utterance.
  const needed = 4 * passages.drawn + 3 * natural.utterances.length;
  expect([paused.calls + calls, json.modelCalls]).toEqual([needed, needed]);
  expect(json.spend.costUsd).toBeCloseTo(paused.usd + usd, 9);
  const longer = json.measures.contrasts.find(({ measure, sample }) => measure === "words" && sample === "all");
  expect([longer.a, longer.b, longer.estimate >= 2]).toEqual(["hark", "control", true]);
});

it("scores a judge against a file's labels", async () => {
  const rows = ["Vote for P3.;bald", "Come on, friend.;Positive", "Leave him alone.;Bald.", "Who knows?;"];
  const file = ceteris.write("labels.csv", ["Text;Label", ...rows].join("\r\n"));
  standIn.options.reply = JSON.stringify({ act: "a request", strategy: "bald" });
  const { status, json, calls } = await billed("judge", file, "--judge", "standin/any");
  expect([status, calls, json.notes]).toEqual([0, 9, ["Left out as unlabelled: 1 of 4 rows."]]);
  expect(json.results.labels.comparisons).toMatchObject([{ against: "Label", n: 3, agreed: 2, kappa: 0 }]);

  const refused = await billed("judge", ceteris.write("bad.csv", "text,label\nVote for P3.,blad"));
  expect([refused.status, refused.stdout, refused.stderr]).toEqual([
    2,
    "",
    expect.stringContaining('bad.csv, line 2, column "label": "blad" is not a politeness strategy'),
  ]);
});
