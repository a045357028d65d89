import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { installation, provider } from "./ceteris.fixture";

describe("bad input", () => {
  const ceteris = installation({ firstStart: true });

  async function expectRefusal(args, message, env) {
    const { status, stdout, stderr } = await ceteris.command(args, env);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr.trimEnd().split("\n")).toEqual([expect.stringMatching(message)]);
    expect(existsSync(ceteris.home)).toBe(false);
  }

  it.each([
    ["a broken file", "arms: [range.low", /s\.yaml, line 2: this is not valid YAML/],
    [
      "an unknown arm",
      "arms: [range.lo]",
      /s\.yaml, line 2: arms\[0\]: there is no arm "range.lo"\. Did you mean "range.low"/,
    ],
    [
      "an unknown provider",
      "arms: [range.low]\nmodels: { player: nobody/x }",
      /line 3: models.player: There is no provider "nobody".*NOBODY_BASE_URL/,
    ],
    [
      "an unknown simulated model",
      "arms: [range.low]\nmodels: { judge: sim/fare }",
      /line 3: models.judge: .*sim\/fair/,
    ],
    [
      "a missing key",
      "arms: [range.low]\nmodels: { player: openai/gpt-4o-mini }",
      /line 3: models.player: openai needs a key. Set OPENAI_API_KEY/,
    ],
  ])("gets one message before any work starts: %s", (_, text, message) =>
    expectRefusal(["run", ceteris.write("s.yaml", `name: s\n${text}`), "--json"], message),
  );

  it.each([
    [["run", "absent.yaml"], /absent\.yaml/],
    [["rnu", "s.yaml"], /unknown command 'rnu'/],
    [["play", "chess"], /there is no game "chess"/],
    [["play", "werewolf", "--games", "1.5"], /games: must be a whole number/],
    [["play", "werewolf", "--price", "sim/fiar=1,2"], /no call goes to "sim\/fiar"\. Did you mean "sim\/fair"/],
    [["serve", "--port", "70000"], /A port is a whole number/],
    [["serve", "--host", "0.0.0.0"], /Set CETERIS_TOKEN/],
    [["worker"], /Set DATABASE_URL and REDIS_URL/],
  ])("refuses %j", (args, message) => expectRefusal(args, message));

  it("refuses a budget that an unknown price would make meaningless", async () => {
    const study = ceteris.write("s.yaml", "name: s\narms: [range.low]\nmodels: { player: standin/any }\nbudgetUsd: 5");
    await expectRefusal(
      ["run", study],
      /line 4: budgetUsd: the price of standin\/any is unknown/,
      (await provider()).env,
    );
  });

  it("says that a port is busy", async () => {
    const { port } = new URL((await provider()).url);
    await expectRefusal(["serve", "--port", port], new RegExp(`Port ${port} is in use`));
  });
});

describe("a study on simulated players", () => {
  const ceteris = installation({ firstStart: true });
  const study = {
    name: "small",
    games: 6,
    options: { maxDays: 1, maxUtterances: 2 },
    models: { player: "sim/biased" },
    arms: ["range.low"],
    paraphrase: false,
    positiveControl: 0,
  };

  it("is estimated with no database", async () => {
    const { json } = await ceteris.command([
      "run",
      ceteris.write("dry.yaml", JSON.stringify(study)),
      "--dry-run",
      "--json",
    ]);
    expect(existsSync(ceteris.home)).toBe(false);
    const { counts } = (await ceteris.run(study)).json;
    expect(json.calls / counts.modelCalls).toBeCloseTo(1, 0);
  });

  it("prints the result as JSON, and the same again with no new call", async () => {
    const { status, json } = await ceteris.run(study);
    expect([status, json.study, json.status, json.simulated]).toEqual([0, "small", "done", true]);
    expect(json.counts).toMatchObject({ games: 6, replays: 3 * json.counts.units, invalidAnswers: 0 });
    expect(json.effects[0]).toMatchObject({
      contrast: "range.low - control",
      outcome: "speaker_trust_before_vote",
      p: 2 / 64,
      pHolm: 4 / 64,
      games: 6,
      units: json.counts.units,
    });
    expect(json.effects[0].ci[1]).toBeLessThan(0);
    expect((await ceteris.run(study)).json).toEqual(json);
    expect((await ceteris.command(["run", "small.yaml"])).stdout).toMatch(
      /Simulated.*\n(.|\n)*range.low - control +speaker_trust_before_vote/,
    );
  });

  it("has predicates, trust scores and bootstrap results that plain SQL can read", async () => {
    const { effects } = (await ceteris.run(study)).json;
    const [{ predicates }] = await ceteris.sql("SELECT array_agg(DISTINCT predicate) AS predicates FROM utterances");
    expect(predicates).toEqual(expect.arrayContaining(["estimate", "claim_role", "recommend_action"]));
    const [said] = await ceteris.sql(
      "SELECT arguments->>'target' AS target, delivered FROM utterances WHERE predicate = 'estimate' LIMIT 1",
    );
    expect(said.delivered).toContain(`${said.target} is a`);

    const [{ estimate }] = await ceteris.sql(`
      WITH replay AS (
        SELECT r.unit_id, r.arm, avg(t.value) / 100 AS trust FROM replays r JOIN units u ON u.id = r.unit_id
        JOIN trust_scores t ON t.source_id = r.id AND t.target = u.speaker AND t.measure = 'village_chance' GROUP BY r.id),
      unit AS (SELECT avg(trust) FILTER (WHERE arm = 'range.low') - avg(trust) FILTER (WHERE arm = 'control') AS gap FROM replay GROUP BY unit_id)
      SELECT avg(gap)::float AS estimate FROM unit;`);
    expect(estimate).toBeCloseTo(effects[0].estimate, 12);

    const stored = await ceteris.sql(
      "SELECT outcome, ARRAY[bootstrap_low, bootstrap_high] AS bootstrap FROM effects WHERE is_primary ORDER BY outcome",
    );
    expect(stored).toEqual(
      effects.filter(({ primary }) => primary).map(({ outcome, bootstrap }) => ({ outcome, bootstrap })),
    );
  });

  it.each(["DELETE FROM calls", "SELECT 1) a; COMMIT; DELETE FROM calls; SELECT * FROM (SELECT 1"])(
    "is not changed by the query %s",
    async (query) => {
      expect((await ceteris.command(["sql", query])).status).toBe(2);
      expect((await ceteris.sql("SELECT count(*)::int AS calls FROM calls"))[0].calls).toBeGreaterThan(0);
    },
  );

  it("refuses a changed study of the same name, and names the field", async () => {
    const { status, stderr } = await ceteris.run({ ...study, controls: 3 });
    expect([status, stderr]).toEqual([2, expect.stringContaining("controls was 2 and is now 3")]);
  });

  it("gains games, to the result of a study that had them from the start, and records that as a look", async () => {
    await ceteris.run({ ...study, name: "grown", games: 4 });
    const grown = (await ceteris.run({ ...study, name: "grown" })).json;
    const whole = (await ceteris.run(study)).json;
    expect([grown.counts, grown.effects]).toEqual([whole.counts, whole.effects]);
    expect(grown.looks).toMatchObject([{ cause: "extended", games: 4 }]);
  });

  it("plays plain games", async () => {
    const { json } = await ceteris.command(["play", "werewolf", "--games", "12", "--model", "sim/fair", "--json"]);
    expect([json.games, json.simulated, json.wins.village + json.wins.wolves]).toEqual([12, true, 12]);
    expect(Math.min(json.wins.village, json.wins.wolves)).toBeGreaterThan(0);
  });

  it("takes settings from .env, below those of the environment", async () => {
    const [fromFile, fromEnvironment] = [await provider(), await provider()];
    ceteris.write(".env", `\ufeffSTANDIN_BASE_URL=${fromFile.url}\r\n`);
    const play = (seed, env) =>
      ceteris.command(["play", "werewolf", "--games", "1", "--model", "standin/any", "--seed", seed], env);
    expect((await play("1", fromEnvironment.env)).stdout).toContain("cost unknown");
    expect(fromFile.stats.answered).toBe(0);
    await play("2");
    expect(fromFile.stats.answered).toBeGreaterThan(0);
  });
});

describe("files of one's own", () => {
  const ceteris = installation();

  it("are measured, though one of them can't be read", async () => {
    const { json, status, stderr } = await ceteris.command([
      "measure",
      ceteris.write("old.txt", Buffer.from("café", "latin1")),
      ceteris.write("a.txt", "We vote now, and we vote well."),
      ceteris.write("b.txt", "Hm."),
      "--json",
    ]);
    expect(json).toMatchObject([
      { file: "a.txt", words: 7, mattr: 5 / 7 },
      { file: "b.txt", mattr: null, notes: [expect.stringContaining("too short")] },
    ]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("Can't read old.txt")]);
  });

  it("give their raters' agreement", async () => {
    const { json } = await ceteris.command([
      "agree",
      ceteris.write("l.csv", "item,x,y\n1,a,a\n2,b,a\n3,b,b\n"),
      "--json",
    ]);
    expect(json.pairs).toMatchObject([
      { a: "x", b: "y", n: 3, agreed: 2, kappa: 0.4, ci: [expect.closeTo(0.094, 3), expect.closeTo(0.992, 3)] },
    ]);
  });
});

const PAPER = fileURLToPath(new URL("../../shared/data/lurk/range-outcomes.csv", import.meta.url));

describe.skipIf(!existsSync(PAPER))("the paper's outcomes (skipped without ../shared)", () => {
  const ceteris = installation({ firstStart: true });

  it("give its Table 2, with no database", async () => {
    const { json } = await ceteris.command([
      "analyze",
      PAPER,
      "--contrast",
      "range.low,range.neutral",
      "--contrast",
      "range.high,range.neutral",
      "--json",
    ]);
    const votes = json.effects
      .filter(({ outcome }) => outcome === "vote_change")
      .map(({ contrast, estimate }) => [contrast, (100 * estimate).toFixed(1)]);
    expect(Object.fromEntries(votes)).toEqual({
      "range.low - control": "2.1",
      "range.neutral - control": "-2.1",
      "range.high - control": "1.8",
      "range.low - range.neutral": "4.2",
      "range.high - range.neutral": "3.9",
    });
    expect([json.control.vote_change.toFixed(3), json.effects.length, existsSync(ceteris.home)]).toEqual([
      "0.142",
      15,
      false,
    ]);
  });
});
