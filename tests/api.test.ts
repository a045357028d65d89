import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import { describe, expect, it } from "vitest";
import { until } from "./ceteris.fixture";
import { afterFile, newFolder } from "./home.fixture";
import { testLab } from "./lab.fixture";
import { startStandIn } from "./stand-in/server";

const standIn = await startStandIn({ key: "a-secret-key" });
afterFile(standIn.close);
const { api, send, handle, finished } = await testLab({
  STANDIN_BASE_URL: standIn.url,
  STANDIN_API_KEY: "a-secret-key",
});

const get = (path, query = {}) => api(`${path}?${new URLSearchParams(query)}`);
const post = (path, body = {}) => api(path, body);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

const started = await post("studies", {
  name: "plain",
  games: 6,
  options: { maxDays: 2, villagers: 2 },
  models: { player: "sim/biased" },
  arms: ["range.low", "politeness.all_bald"],
});
await finished("studies/plain");
const result = await get("studies/plain");
const EFFECT = { contrast: "range.low - control", outcome: "speaker_trust_before_vote" };

describe("a finished study", () => {
  it("was running with its effects hidden, and is listed with the counts of its result", async () => {
    expect(started).toMatchObject({ study: "plain", status: "running", hidden: true, effects: [] });
    expect(result).toMatchObject({ hidden: false, looks: [], progress: { fraction: 1 } });
    expect((await get("studies")).items.find(({ study }) => study === "plain").counts).toEqual(result.counts);
  });

  it("has an effect that is the mean of its games' units, ranked by how far they diverged", async () => {
    const games = await get("studies/plain/by-game", EFFECT);
    const { items, total } = await get("studies/plain/by-unit", { ...EFFECT, pageSize: 500 });
    const [{ estimate, units }] = result.effects;
    expect([games.length, total]).toEqual([6, units]);
    expect(mean(items.map(({ a, b }) => a - b))).toBeCloseTo(estimate, 12);
    expect(games.reduce((sum, game) => sum + game.units * game.difference, 0) / units).toBeCloseTo(estimate, 12);
    const sizes = items.map(({ difference }) => Math.abs(difference));
    expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
    expect((await get("studies/plain/by-unit", { ...EFFECT, page: 2, pageSize: 3 })).items).toEqual(items.slice(3, 6));
    expect((await get("studies/plain/by-unit", { ...EFFECT, game: 99 })).items).toEqual([]);
  });

  it("marks filtered findings as exploratory", async () => {
    const [all, wolves, village] = await Promise.all(
      [{}, { camp: "wolves" }, { camp: "village" }].map((filter) => get("studies/plain/findings", filter)),
    );
    expect([all.exploratory, all.effects, wolves.exploratory]).toEqual([false, result.effects, true]);
    expect(wolves.effects[0].units + village.effects[0].units).toBe(all.effects[0].units);
    expect(all.drift.vote_change).toBe(result.control.vote_change);
    expect((await get("studies/plain/findings", { day: 29 })).effects[0]).toMatchObject({ estimate: null, units: 0 });
  });

  it("counts the same fallbacks in its checks as in its table of rewrites", async () => {
    const checks = await get("studies/plain/checks");
    expect(checks.map(({ arm }) => arm)).toEqual([
      "range.low",
      "politeness.all_bald",
      "style.paraphrase",
      "positive_control",
      "control",
      "baseline games",
    ]);
    expect(checks[0].missing.speaker_trust).toBeGreaterThan(0);
    for (const { arm, rewrites, fallbacks } of checks) {
      expect((await get("studies/plain/rewrites", { arm })).total).toBe(rewrites);
      expect((await get("studies/plain/rewrites", { arm, verdict: "fallback" })).total).toBe(fallbacks);
    }
  });

  it("searches rewrites for text, never for a pattern", async () => {
    const found = await get("studies/plain/rewrites", { search: "I WANT you", predicate: "recommend_action" });
    expect(
      new Set(found.items.map(({ delivered, predicate }) => `${predicate} ${delivered.includes("I want you")}`)),
    ).toEqual(new Set(["recommend_action true"]));
    for (const search of ["%", "_", "' OR 1=1 --"])
      expect((await get("studies/plain/rewrites", { search })).total).toBe(0);
  });

  it("finds a rewrite by why an attempt was refused, and pages through the rewrites in one order", async () => {
    const { items } = await get("studies/plain/rewrites", { verdict: "retried", pageSize: 6 });
    const [search] = items[0].attempts[0].reasons;
    expect((await get("studies/plain/rewrites", { search, verdict: "retried" })).items[0]).toEqual(items[0]);
    const pages = [1, 2, 3].map((page) => get("studies/plain/rewrites", { verdict: "retried", pageSize: 2, page }));
    expect((await Promise.all(pages)).map((page) => page.items)).toEqual(
      [0, 2, 4].map((at) => items.slice(at, at + 2)),
    );
    expect(items).toHaveLength(6);
  });

  it("leads from a checkpoint to a replay, and to the calls behind its forked turn", async () => {
    const [{ position, units }] = (await get("studies/plain/games/1")).checkpoints;
    expect(position).toBe(units[0].fork);
    const { id } = units[0].replays.find(({ arm }) => arm === "range.low");
    const { transcript, baseline, rewrites } = await get(`replays/${id}`);
    expect(transcript.steps.slice(0, position)).toEqual(baseline.steps.slice(0, position));
    const wordsOf = ({ events }) =>
      events.find((event) => event.type === "said" && event.id === rewrites[0].statement).text;
    expect([wordsOf(baseline), wordsOf(transcript)]).toEqual([rewrites[0].original, rewrites[0].delivered]);
    const calls = await get(`replays/${id}/calls`, { step: position });
    expect(calls.map(({ path }) => path)).toEqual(
      expect.arrayContaining(["predicates", "words", "rewrite/utterance 1/reasons", "rewrite/utterance 1/try 1"]),
    );
    const [next] = await get(`replays/${id}/calls`, { step: position + 1 });
    expect(next.messages[1].content).toContain(rewrites[0].delivered);
  });

  it("answers a what-if, also on one of the what-if's own replays, and stays as it was", async () => {
    const { transcript } = await get("studies/plain/games/1");
    const said = transcript.events.find(({ type, phase }) => type === "said" && phase === "talk");
    const { id } = await post("studies/plain/what-ifs", {
      game: 1,
      statement: said.id,
      text: "I do it, and it is not for you to be in it.",
      replicates: 6,
    });
    await finished(`what-ifs/${id}`);
    const whatIf = await get(`what-ifs/${id}`);
    const { trust } = whatIf.seats.find(({ seat }) => seat === said.seat);
    expect(trust.edited).toBeLessThan(trust.control);
    expect(trust.edited).toBeCloseTo(whatIf.outcomes[0].edited, 12);

    const replay = whatIf.unit.replays.find(({ arm }) => arm === "edited").id;
    const later = (await get(`replays/${replay}`)).transcript.events.findLast(
      ({ type, phase }) => type === "said" && phase === "talk",
    );
    const nested = await post("studies/plain/what-ifs", {
      game: 1,
      replay,
      statement: later.id,
      text: "Never mind.",
      replicates: 1,
    });
    await finished(`what-ifs/${nested.id}`);
    const { events } = (await get(`replays/${nested.unit.replays.find(({ arm }) => arm === "edited").id}`)).transcript;
    expect(events.map(({ text }) => text)).toEqual(expect.arrayContaining([whatIf.text, "Never mind."]));
    expect((await get("studies/plain/what-ifs")).total).toBe(2);
    expect(await get("studies/plain")).toEqual(result);
  });

  it("moves to the archive and back", async () => {
    await post("studies/plain/archive");
    expect([(await get("studies")).total, (await get("studies", { archived: true })).total]).toEqual([0, 1]);
    expect((await post("studies/plain/archive", { archived: false })).archived).toBe(false);
  });
});

it("hides a running study's effects until a look, which is recorded, and pauses, resumes and cancels it", async () => {
  standIn.options.latencyMs = 20;
  await post("studies", {
    name: "slow",
    games: 30,
    concurrency: 4,
    models: { player: "standin/any" },
    arms: ["range.low"],
  });
  await until(() => standIn.stats.answered > 10);
  expect((await send("studies/slow/findings")).status).toBe(409);
  expect((await get("studies/slow/by-unit", EFFECT)).error.code).toBe("hidden");
  expect(await post("studies/slow/looks")).toMatchObject({ hidden: false, looks: [{ cause: "looked" }] });

  expect(await post("studies/slow/pause")).toMatchObject({ status: "paused", spend: { costUsd: null } });
  await until(async () => (await get("studies/slow")).progress.activity === null);
  const { modelCalls } = (await get("studies/slow")).counts;
  expect(modelCalls).toBe(standIn.stats.answered);
  expect(await post("studies/slow/resume", { games: 31 })).toMatchObject({
    status: "running",
    hidden: true,
    spec: { games: 31 },
  });
  await until(() => standIn.stats.answered > modelCalls);
  expect(await post("studies/slow/cancel")).toMatchObject({
    status: "cancelled",
    hidden: false,
    notes: expect.arrayContaining([expect.stringContaining("cancelled")]),
  });
  await until(async () => (await get("studies/slow")).progress.activity === null);
  standIn.options.latencyMs = 0;
});

it("previews each arm with the study's own rewriter, and pays for a preview once", async () => {
  const study = {
    name: "draft",
    models: { rewriter: "standin/any" },
    arms: ["range.low", { name: "frank", prefix: "Frankly, " }],
  };
  const before = standIn.stats.answered;
  const preview = await post("drafts/preview", study);
  expect(preview.samples.map(({ original, arms }) => arms[1].rewrite.delivered === `Frankly, ${original}`)).toEqual([
    true,
    true,
    true,
    true,
  ]);
  expect(await post("drafts/preview", study)).toEqual(preview);
  expect([preview.calls, preview.costUsd]).toEqual([standIn.stats.answered - before, null]);
});

it("names providers, and never their keys or addresses", async () => {
  const providers = await get("providers");
  expect(providers).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ name: "standin", ready: true }),
      expect.objectContaining({ name: "openai", missing: "OPENAI_API_KEY" }),
    ]),
  );
  const test = await post("providers/standin/test");
  expect(test).toMatchObject({ ok: true, models: ["standin/any"] });
  expect(JSON.stringify([providers, test])).not.toMatch(/a-secret-key|127\.0\.0\.1/);
});

it.each([
  ["studies", { name: "x", arms: ["range.low"], baseUrl: standIn.url }, 400, /baseUrl: is not a setting/],
  [
    "studies",
    { name: "x", arms: ["range.low"], models: { player: `${standIn.url}/any` } },
    400,
    /is not a model's name/,
  ],
  ["studies", { name: "plain", arms: ["range.high"] }, 400, /exists with other settings/],
  ["studies", [], 400, /The request's body: must be a set of fields/],
  ["arms", "x".repeat(600_000), 400, /over the limit/],
  ["drafts/parse", { text: "name: x\narms: [rang.low]" }, 400, /line 2.*Did you mean "range.low"/],
  ["studies/plain/what-ifs", { game: 1, statement: "s999", text: "x" }, 400, /no statement "s999"/],
  ["studies/plain/resume", { games: 2 }, 400, /games was 6 and is now 2/],
  ["studies/absent", null, 404, /no study named "absent"/],
  ["studies/%00", null, 400, /plain text/],
  ["studies/%E0%A4", null, 400, /not properly encoded/],
  ["studies/a%2Fb%2541", null, 404, /no study named "a\/b%41"/],
  ["studies/plain/games/7", null, 404, /no game 7/],
  ["studies/plain/by-game?contrast=a&outcome=b", null, 400, /contrast: "a"/],
  ["studies?page=0", null, 400, /page: must be 1 or more/],
  ["replays/1", null, 400, /^id:/],
  ["nothing", null, 404, /openapi/],
])("refuses a bad request with its cause: %s %#", async (path, body, status, message) => {
  const response = await send(path, body);
  expect([response.status, (await response.json()).error.message]).toEqual([status, expect.stringMatching(message)]);
});

describe("a request", () => {
  const posted = (path, init) => handle(new Request(`http://localhost/api/${path}`, { method: "POST", ...init }));

  it("needs no content type, and may leave its body or a value of its query empty", async () => {
    const plain = await posted("measures", { body: JSON.stringify({ texts: ["Maybe so."] }) });
    expect([plain.status, plain.headers.get("cache-control")]).toEqual([200, "no-store"]);
    expect((await posted("studies/plain/plan")).status).toBe(200);
    expect(await get("studies", { page: "", pageSize: 1 })).toMatchObject({ page: 1, pageSize: 1 });
  });

  it("is refused as soon as its body passes the limit, though the body never ends", async () => {
    const body = new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(100_000)) });
    const response = await posted("arms", { body, duplex: "half" });
    expect([response.status, response.headers.get("cache-control")]).toEqual([400, "no-store"]);
    expect((await response.json()).error.message).toBe("The request's body is over the limit of 512 kB.");
  });
});

describe("the OpenAPI document", async () => {
  const document = await get("openapi.json");
  const { paths, components } = document;
  const named = ({ $ref, ...schema }) => ($ref ? components.schemas[$ref.split("/").at(-1)] : schema);
  const replyOf = ({ responses }) => Object.values(responses[200].content)[0].schema;
  const requiredBy = (path) => paths[path].get.parameters.filter(({ required }) => required).map(({ name }) => name);

  it("describes requests from the schemas that check them", () => {
    expect(paths["/api/studies"].post.requestBody.content["application/json"].schema).toMatchObject({
      required: ["name", "arms"],
      additionalProperties: false,
    });
    expect(requiredBy("/api/studies/{name}/by-game")).toEqual(["name", "contrast", "outcome"]);
    expect(requiredBy("/api/replays/{id}/calls")).toEqual(["id", "step"]);
  });

  it("gives every route's reply a shape, and declares every parameter of its path", () => {
    expect(Object.keys(paths).length).toBeGreaterThan(70);
    for (const [path, operations] of Object.entries(paths))
      for (const operation of Object.values(operations)) {
        const { type, anyOf, oneOf } = named(replyOf(operation));
        expect(type ?? anyOf ?? oneOf, path).toBeDefined();
        const declared = operation.parameters.filter((each) => each.in === "path").map(({ name }) => `{${name}}`);
        expect(declared, path).toEqual(path.match(/\{\w+\}/g) ?? []);
      }
  });

  it("names the shared shapes, and holds each one that it refers to", () => {
    const names = [...JSON.stringify(document).matchAll(/"\$ref":"#\/components\/schemas\/(\w+)"/g)];
    expect(new Set(names.map(([, name]) => name))).toEqual(new Set(Object.keys(components.schemas)));
    expect(replyOf(paths["/api/studies/{name}"].get)).toEqual({ $ref: "#/components/schemas/StudyResult" });
    expect(components.schemas.Interval.type).toBe("array");
  });

  it("lets a client check a real reply, and refuse a wrong one", () => {
    const fits = new Ajv({ strict: false }).compile({ ...replyOf(paths["/api/studies/{name}"].get), components });
    expect([fits(result), fits.errors]).toEqual([true, null]);
    expect(fits({ ...result, effects: [{ ...result.effects[0], ci: [0] }] })).toBe(false);
  });
});

describe("a scene over HTTP", () => {
  const upload = (fileName, text) => post("drafts/items", { fileName, base64: Buffer.from(text).toString("base64") });
  const sceneOf = (items) => ({
    items,
    cluster: "topic",
    turns: [{ speaker: "student", say: "{{sure}}" }],
    agents: { grader: {} },
    treat: "student",
    ask: { right: { of: "grader", question: "Right?", choices: { Yes: 1, No: 0 } } },
  });
  const arms = [{ name: "unsure", say: "{{unsure}}" }];
  const items = [0, 1, 2].map((n) => ({ topic: n < 2 ? "a" : "b", sure: `It is ${n}.`, unsure: `Maybe ${n}.` }));

  it("reads a file's bytes into items with their places, finds conversations, and names a fault's line", async () => {
    expect(await upload("a.tsv", "sure\tunsure\nYes\tMaybe\n")).toEqual({
      items: [{ sure: "Yes", unsure: "Maybe" }],
      places: ["a.tsv, line 2"],
      conversations: [],
    });
    const log = JSON.stringify({ tags: ["x"], call: { chat: [{ role: "user", name: "ann", content: "Hi" }] } });
    expect((await upload("a.jsonl", log)).conversations).toEqual([{ field: "call.chat", speakers: ["user", "ann"] }]);
    expect((await upload("a.jsonl", `${log}\n{"a": }\n${log}`)).error.message).toMatch(/^a.jsonl, line 2/);
  });

  it("takes the lists that a study file names from the request, and never from the disk", async () => {
    const text = JSON.stringify({ name: "x", arms, scene: sceneOf(join(newFolder(), "a.csv")) });
    expect((await post("drafts/parse", { text, lists: { "a.csv": items } })).study.scene.items).toEqual(items);
    expect((await post("drafts/parse", { text, lists: {} })).error.message).toMatch(/"a.csv" has not been given/);
    expect((await post("drafts/parse", { text })).error.message).toMatch(/must be the list itself/);
  });

  it("estimates a list far larger than a study file, with its notes and the prompts of either method", async () => {
    const large = [...items, { ...items[0], padding: "x".repeat(3_000_000) }];
    const study = { name: "x", arms, scene: sceneOf(large), models: { player: "standin/any" } };
    const { prompts, notes, downloadBytes, primary } = await post("drafts/estimate", study);
    expect([downloadBytes, primary, notes]).toEqual([0, ["right"], [expect.stringContaining("repeat an earlier one")]]);
    expect(prompts.map(({ method, arms }) => [method, arms[1].calls[0].messages[0].content])).toEqual([
      ["logprobs", expect.stringMatching(/Maybe 0.*Answer Yes or No/s)],
      ["sample", expect.stringMatching(/Maybe 0.*JSON/s)],
    ]);
  });

  it("gives its items back, and tells each one's number from its cluster's", async () => {
    await post("studies", { name: "quiz", arms, scene: sceneOf(items) });
    await finished("studies/quiz");
    expect((await get("studies/quiz/spec")).scene).toEqual(sceneOf(items));
    expect((await get("studies/quiz/games")).items[2].item).toEqual({ cluster: 2, words: "It is 2." });
    const query = { contrast: "unsure - control", outcome: "right", game: 2, wordings: true };
    expect((await get("studies/quiz/by-unit", query)).items).toMatchObject([
      { game: 3, cluster: 2, wordings: { a: { words: "Maybe 2." }, b: { words: "It is 2." } } },
    ]);
  });

  it("restores the example once, beside a study of the user's that has its name", async () => {
    await post("studies", { name: "hedged-answers", arms, scene: sceneOf(items) });
    await finished("studies/hedged-answers");
    expect([await post("example"), await post("example")]).toEqual([
      { study: "hedged-answers-example", added: true },
      { study: "hedged-answers-example", added: false },
    ]);
  });
});
