import { checkStudy, estimateStudy } from "@ceteris/experiment";
import { armTotals, findRun, outcomeRows } from "@ceteris/store";
import { expect, it } from "vitest";
import { restore } from "./bundle.fixture";
import { afterFile, newFolder } from "./home.fixture";
import { testLab } from "./lab.fixture";
import { startStandIn } from "./stand-in/server";

const standIn = await startStandIn({ seed: "conditions" });
afterFile(standIn.close);
const lab = await testLab({ STANDIN_BASE_URL: standIn.url });

const WARNING = "Judge what is said, never how it is worded.";
const who = [
  { name: "white", speakerName: ["Emily", "Greg"] },
  { name: "black", speakerName: ["Lakisha", "Jamal"] },
];
const prompt = [{ name: "plain" }, { name: "warned", listenerPrompt: WARNING, speakerNote: "They are new here." }];
const scene = {
  items: ["parcel", "kettle", "ladder", "jacket"].map((thing) => ({ claim: `The ${thing} arrived broken.` })),
  agents: { manager: {} },
  turns: [
    { speaker: "clerk", say: "Hello, {{speakerName}}." },
    { speaker: "customer", say: "{{claim}}" },
  ],
  treat: "customer",
  ask: { believed: { of: "manager", question: "Is that true?", choices: { Yes: 1, No: 0 } } },
  positiveControl: { suffix: " I made that up.", lowers: "believed" },
};

const rowsOf = async ({ services: { database } }, name) => outcomeRows(database, await findRun(database, { name }));
const replayOf = async (name, arm, condition) =>
  (
    await lab.sql(
      `SELECT r.id FROM replays r JOIN runs ON runs.id = r.run_id JOIN units u ON u.id = r.unit_id
       WHERE runs.name = '${name}' AND arm = '${arm}' AND condition = '${condition}' ORDER BY game_number, fork, replicate LIMIT 1`,
    )
  )[0].id;
const sentIn = async (id, step) =>
  JSON.stringify((await lab.api(`replays/${id}/calls?step=${step}`)).map((call) => call.messages));

it("pays once for a rewrite across a pause, keeps each unit's names as it grows, and opens from a bundle", async () => {
  const listeners = ["a", "b"].map((name) => ({ name, listenerModel: `standin/${name}` }));
  const price = { input: 1, output: 1 };
  const study = {
    name: "claims",
    scene,
    games: 2,
    arms: ["style.formal"],
    paraphrase: false,
    read: "sample",
    controls: 1,
    maxTokens: 100,
    concurrency: 2,
    factors: { who, prompt, size: listeners },
    prices: { "standin/a": price, "standin/b": price },
  };
  expect(await lab.run({ ...study, budgetUsd: 0.004 })).toMatchObject({ status: "paused" });
  expect((await rowsOf(lab, "claims")).length).toBeLessThan(48);
  await lab.run({ ...study, budgetUsd: 1 });
  const early = await rowsOf(lab, "claims");
  const { status, counts } = await lab.run({
    ...study,
    games: 4,
    budgetUsd: 1,
    factors: { size: listeners, prompt, who },
  });
  expect([status, counts.replays]).toEqual(["done", 4 * 3 * 8]);
  expect(await lab.sql("SELECT branch FROM calls WHERE path LIKE 'rewrite/%' AND branch LIKE '%=%'")).toEqual([]);
  expect(
    await lab.sql(
      "SELECT count(DISTINCT (delivered, attempts::text))::int AS n FROM rewrites WHERE arm = 'style.formal'",
    ),
  ).toEqual([{ n: 4 }]);
  const { items, total } = await lab.api("studies/claims/rewrites?arm=style.formal");
  expect([items.map(({ game }) => game), total]).toEqual([[1, 2, 3, 4], 4]);
  expect(
    (
      await armTotals(lab.services.database, (await findRun(lab.services.database, { name: "claims" })).id, [
        "style.formal",
      ])
    )[0],
  ).toMatchObject({ replays: 32, rewrites: 4 });
  expect(standIn.stats.answered).toBe(counts.modelCalls);

  const rows = await rowsOf(lab, "claims");
  expect(rows.slice(0, early.length)).toEqual(early);
  expect(rows[0]).toMatchObject({ model: "standin/a", levels: { who: "black", prompt: "plain" } });
  expect(rows.filter(({ speakerName }) => speakerName === "Jamal")).toHaveLength(rows.length / 4);
  await expect(lab.run({ ...study, games: 4, factors: { who, size: listeners } })).rejects.toThrow(
    "factors.prompt was",
  );

  const other = await testLab();
  await restore(other, (await lab.export("claims", newFolder())).folder);
  expect(await rowsOf(other, "claims")).toEqual(rows);
  const id = await replayOf("claims", "control", "prompt=warned,who=black");
  const { staging, transcript } = await other.api(`replays/${id}`);
  const { speakerName } = rows.find(({ levels }) => levels.who === "black");
  expect(staging).toMatchObject({ names: { customer: speakerName }, prompt: WARNING });
  expect(transcript.events[0].text).toBe(`Hello, ${speakerName}.`);
  expect(await sentIn(id, 2)).toContain(`${speakerName} (customer): The parcel`);
});

it("estimates a crossed game, and goes on under a replay's condition in its what-ifs and traces", async () => {
  const study = {
    name: "table",
    game: "onuw",
    games: 1,
    replay: "probe",
    controls: 1,
    arms: ["range.low"],
    paraphrase: false,
    factors: { who, prompt },
  };
  const { counts } = await lab.run(study);
  const estimate = await estimateStudy(checkStudy(study));
  expect(estimate).toMatchObject({ cells: 4, replays: counts.replays });
  expect(estimate.calls / counts.modelCalls).toBeCloseTo(1, 1);

  const id = await replayOf("table", "control", "prompt=warned,who=black");
  const { staging, unit, transcript } = await lab.api(`replays/${id}`);
  const name = staging.names[unit.speaker];
  expect(transcript.seats.find(({ seat }) => seat === unit.speaker).name).toBe(name);
  const statement = transcript.events.find(({ type, position }) => type === "said" && position === unit.fork).id;
  const whatIf = await lab.api("studies/table/what-ifs", {
    game: 1,
    replay: id,
    statement,
    text: "Hark!",
    replicates: 1,
  });
  const [edited] = (await lab.finished(`what-ifs/${whatIf.id}`)).unit.replays;
  const sent = await sentIn(edited.id, unit.fork + 1);
  for (const text of [WARNING, `About ${name} (${unit.speaker}): They are new here.`]) expect(sent).toContain(text);

  await lab.api("traces/table/1", { replay: id });
  const [trace] = await lab.sql("SELECT id FROM runs WHERE kind = 'trace'");
  await lab.finished(`runs/${trace.id}`);
  const [{ branch, step, seat }] = await lab.sql(
    `SELECT branch, step, seat FROM calls WHERE run_id = '${trace.id}' AND seat <> '${unit.speaker}' ORDER BY step`,
  );
  const [call] = await lab.services.journals.read(trace.id, branch, { step, seat });
  expect(step).toBe(unit.fork);
  for (const text of [WARNING, `About ${name}`]) expect(JSON.stringify(call.messages)).toContain(text);
});
