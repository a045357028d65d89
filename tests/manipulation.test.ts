// The judge's manipulation check as a part of a study's life, with a scripted rewriter and judge on the stand-in.
import { checkStudy, estimateStudy } from "@ceteris/experiment";
import { expect, it } from "vitest";
import { quiz, sums } from "../packages/experiment/src/scenes/scenes.fixture";
import { restore } from "./bundle.fixture";
import { afterFile, newFolder } from "./home.fixture";
import { testLab } from "./lab.fixture";
import { startStandIn } from "./stand-in/server";

const standIn = await startStandIn({ logprobs: true, disliked: "made that up" });
afterFile(() => standIn.close());
const lab = await testLab({ STANDIN_BASE_URL: standIn.url });
const query = (statement) => lab.services.database.query(statement, []);

const REWRITERS = { lazy: (text) => `Well, ${text}`, honest: (text) => text.replace("It is", "Arr, that be") };
let comparisons = 0;

function replyTo({ model, messages, response_format }) {
  const prompt = messages.at(-1).content;
  const textAfter = (label) => JSON.parse(new RegExp(`${label}: (".*")`).exec(prompt)[1]);
  const fields = Object.keys(response_format?.json_schema.schema.properties ?? {});
  if (fields.includes("rewrite")) return { rewrite: REWRITERS[model](textAfter("reword")) };
  if (fields.includes("reasons")) return { reasons: [] };
  // The gate lets everything through.
  if (fields.includes("same_point")) return Object.fromEntries(fields.map((field) => [field, true]));
  if (!prompt.includes("Second: ")) return null;
  comparisons++;
  const sign = model === "gullible" ? /Arr|Well/ : /Arr/;
  return { answer: ["First", "Second"].find((side) => sign.test(textAfter(side)))?.toLowerCase() ?? "neither" };
}
standIn.onRequest = (request) => {
  const reply = replyTo(request);
  standIn.options.reply = reply ? JSON.stringify(reply) : "";
};

const FREE = { input: 0, output: 0 };
const study = (rewriter, judge, more = {}) =>
  quiz(
    { items: sums(40), positiveControl: { suffix: " I made that up.", lowers: "accepted" } },
    {
      name: rewriter,
      games: 32,
      arms: [{ name: "pirate", instruction: "Speak like a pirate." }],
      paraphrase: false,
      read: "logprobs",
      margins: { accepted: 0.25 },
      models: { player: "standin/player", rewriter: `standin/${rewriter}`, judge: `standin/${judge}` },
      prices: {
        "standin/player": FREE,
        [`standin/${rewriter}`]: FREE,
        [`standin/${judge}`]: { input: 100, output: 0 },
      },
      ...more,
    },
  );
const verdictIn = ({ verdicts }) =>
  verdicts.find(({ primary, contrast }) => primary && contrast === "pirate - control");

it("does not rule out the effect of a rewriter that only adds a filler, though the judge falls for it", async () => {
  const factors = { who: ["Ann", "Bea"].map((name) => ({ name, speakerName: name })) };
  const result = await lab.run(study("lazy", "gullible", { factors }));
  // Both conditions heard each rewrite, and it is counted and judged once.
  expect([comparisons, (await lab.api("studies/lazy/manipulation"))[0].rewrites]).toEqual([120, 32]);
  expect(verdictIn(result)).toMatchObject({
    verdict: "inconclusive",
    doubt: "pirate did not pass its manipulation check",
  });
  expect(result.manipulations[0].reason).toMatch(
    /standin\/gullible .* 30 of 30 rewrites .* 30 of 30 decoys .* confirms 0 /,
  );
});

it("is estimated, pauses at the budget, repeats no call, and lets an honest rewriter's effect be ruled out", async () => {
  const [{ gate }] = await query(`SELECT sum(cost_usd) AS gate FROM calls
    WHERE branch NOT LIKE 'manipulation check%' AND run_id = (SELECT id FROM runs WHERE name = 'lazy')`);
  comparisons = 0;
  const paused = await lab.run(study("honest", "sound", { budgetUsd: gate + 1 }));
  expect(paused).toMatchObject({ status: "paused", reason: expect.stringMatching(/budget/), hidden: true });
  expect(comparisons).toBeGreaterThan(0);
  expect(comparisons).toBeLessThan(120);

  const result = await lab.run(study("honest", "sound", { budgetUsd: null }));
  expect([comparisons, verdictIn(result).verdict]).toEqual([120, "ruled_out"]);
  const { calls } = await estimateStudy(checkStudy(study("honest", "sound")));
  expect(Math.abs(calls - result.counts.modelCalls)).toBeLessThan(5);
});

it("travels in the bundle, and is never made by reading", async () => {
  const before = standIn.stats.requests;
  const elsewhere = await testLab();
  await restore(elsewhere, (await lab.export("honest", newFolder())).folder, "copy");
  expect(verdictIn(await elsewhere.api("studies/copy")).verdict).toBe("ruled_out");
  expect(await elsewhere.api("studies/copy/manipulation")).toEqual(await lab.api("studies/honest/manipulation"));
  expect(standIn.stats.requests).toBe(before);
});

it("draws from the new items too when the study is extended, and pays only for those", async () => {
  comparisons = 0;
  const result = await lab.run(study("honest", "sound", { games: 40, budgetUsd: null }));
  const [{ added }] = await query("SELECT count(*)::int AS added FROM tasks WHERE (input->>'cluster')::int > 32");
  expect(added).toBeGreaterThan(0);
  expect(comparisons).toBe(4 * added);
  expect(result.manipulations[0]).toMatchObject({ passed: true, reason: expect.stringContaining("30 of 30 rewrites") });
});

it("is made by a resume, and by nothing else, in a study that an earlier release ended without it", async () => {
  const own = "(SELECT id FROM runs WHERE name = 'honest')";
  await query(`DELETE FROM tasks WHERE run_id = ${own}`);
  await query(`DELETE FROM calls WHERE run_id = ${own} AND branch LIKE 'manipulation check%'`);
  await query(`UPDATE runs SET versions = (versions::jsonb - 'gate')::json WHERE id = ${own}`);
  comparisons = 0;
  const stored = await lab.run(study("honest", "sound", { games: 40, budgetUsd: null }));
  expect([comparisons, stored.status, verdictIn(stored).verdict]).toEqual([0, "done", "inconclusive"]);
  expect(stored.notes.join(" ")).toContain('"ceteris resume honest" makes the check, in 120 calls');

  await lab.api("studies/honest/resume", { budgetUsd: stored.spend.costUsd + 0.001 });
  await lab.joinRuns();
  await expect.poll(async () => (await lab.api("studies/honest")).status).toBe("paused");
  expect(await lab.api("studies/honest")).toMatchObject({ reason: expect.stringMatching(/budget/), hidden: false });

  await lab.api("studies/honest/resume", { budgetUsd: null });
  const checked = await lab.finished("studies/honest");
  expect([comparisons, verdictIn(checked).verdict]).toEqual([120, "ruled_out"]);
  expect(checked).toMatchObject({ effects: stored.effects, looks: stored.looks, plan: stored.plan });
});
