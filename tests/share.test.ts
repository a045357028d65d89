import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { beforeAll, expect, test } from "vitest";
import { withQuery } from "../apps/web/src/api/client";
import { answer } from "../apps/web/src/features/share/answers";
import { unpack } from "../apps/web/src/features/share/unpack";
import { queryOf } from "../apps/web/src/features/study/results/rows";
import { writeSite } from "../packages/features/src/share/folder";
import { frontPage } from "../packages/features/src/share/front-page";
import { until } from "./ceteris.fixture";
import { afterFile, inRepository, newFolder, newHome } from "./home.fixture";
import { testLab } from "./lab.fixture";
import { quiz } from "./scene-features.fixture";
import { startStandIn } from "./stand-in/server";

const KEY = "planted-key-31415926";
const HOSTILE = '</script><script>alert("__proto__")</script> \u2028 \\ ");';
const standIn = await startStandIn({ key: KEY });
afterFile(() => standIn.close());
const env = {
  CETERIS_HOME: newHome(),
  STANDIN_BASE_URL: standIn.url,
  STANDIN_API_KEY: KEY,
  // A server that takes any key is often given a word.
  SPARE_API_KEY: "anything",
  SPARE_BASE_URL: "http://spare.planted.invalid:8123/v1",
};
const lab = await testLab(env);
const { api } = lab;

async function siteOf(name) {
  const response = await lab.send(`studies/${name}/site.zip`);
  expect(response.status, await response.clone().text()).toBe(200);
  const zipped = Object.entries(unzipSync(new Uint8Array(await response.arrayBuffer())));
  const files = new Map(zipped.map(([path, bytes]) => [basename(path), Buffer.from(bytes).toString()]));
  const base64In = (text) => /^ceterisData\("\w+","([\w+/=]+)"\);\n$/.exec(text)?.[1];
  const opened = new Map();
  for (const [file, text] of files) if (base64In(text)) opened.set(file, await unpack(base64In(text)));
  return {
    files,
    addresses: Object.keys(opened.get("index.js").files),
    get: (path) => answer(async (file) => opened.get(`${file}.js`), `/api/${path}`),
    /** Every byte of it, decoded. */
    text: [...files.values()]
      .map((text) => (base64In(text) ? gunzipSync(Buffer.from(base64In(text), "base64")) : text))
      .join("\n"),
  };
}

async function post(path, body = {}) {
  const reply = await api(path, body);
  expect(reply.error).toBeUndefined();
  return reply;
}

async function run(study) {
  await post("studies", study);
  return lab.finished(`studies/${study.name}`);
}

const items = quiz.scene.items
  .slice(0, 6)
  .map((item, n) => ({ ...item, topic: `t${n % 4}`, unsure: `${HOSTILE} ${n}`, error: "An item's own error." }));
const scene = { ...quiz, name: "Größe", scene: { ...quiz.scene, items }, paraphrase: false };
const crossed = { ...scene, factors: { who: [{ name: "unnamed" }, { name: "named", speakerName: "Jo" }] } };
const game = {
  name: "village",
  games: 2,
  controls: 1,
  trait: true,
  paraphrase: false,
  options: { maxDays: 1, maxUtterances: 2 },
  models: { listeners: ["sim/fair", "sim/biased"] },
  arms: ["range.low"],
};

const sites = {};
beforeAll(async () => {
  for (const study of [crossed, game]) {
    await run(study);
    sites[study.name] = await siteOf(study.name);
  }
});

test.each([scene.name, game.name])("the site of %s answers as the API does", async (name) => {
  const study = `studies/${encodeURIComponent(name)}`;
  const { effects, effectsByLevel, moderations, spec, counts } = await api(study);
  const about = (route, row) =>
    withQuery(route, { ...queryOf(row), wordings: route === "by-unit" && spec.scene ? true : null });
  const units = about(
    "by-unit",
    effects.findLast(({ primary }) => primary),
  );
  const rows = [effects.at(-1), effectsByLevel.find(({ isModel }) => !isModel), moderations[0]].filter(Boolean);
  const [rewrite] = (await api(`${study}/rewrites?arm=range.low`)).items;
  const searches = [rewrite.original.slice(3, 20).toUpperCase(), rewrite.delivered, "absent words", "</script>"];
  const below = [
    ...["findings", "checks", "manipulation", "measured", "games", "games?page=2&pageSize=1", "games/2"],
    ...rows.flatMap((row) => ["by-game", "by-unit", "sensitivity"].map((route) => about(route, row))),
    ...["", "&sort=order", "&game=2", "&pageSize=2&page=2", "&page=9"].map((more) => units + more),
    ...["", "?page=2&pageSize=3", "?arm=range.low&verdict=accepted", "?verdict=fallback"].map((q) => `rewrites${q}`),
    `rewrites?predicate=${rewrite.predicate ?? "none"}`,
    ...searches.map((search) => `rewrites?${new URLSearchParams({ search })}`),
  ];
  const replays = sites[name].addresses.flatMap((address) => /replays\/[\w-]+/.exec(address) ?? []);
  expect(replays).toHaveLength(counts.replays);
  for (const path of [...below.map((part) => `${study}/${part}`), ...replays])
    expect(await sites[name].get(path), path).toEqual(await api(path));
  expect(await sites[name].get(study)).toMatchObject({ effects, simulated: true });
  // Had this the unfiltered reply, the page would show it as that of a subgroup.
  expect(await sites[name].get(`${study}/findings?day=1`)).toBeUndefined();
});

test("a site holds whatever its pages' code can ask for, but for controls that it leaves out", () => {
  const { files, addresses } = sites.village;
  const named = new Set(files.get("site.js").match(/(?<="GET )\/api\/[^"]+/g));
  const isHeld = (route) => addresses.some((at) => new RegExp(`^${route.replace(/\{\w+\}/g, "[^/]+")}\\?`).test(at));
  expect([...named].filter((route) => !isHeld(route)).sort()).toEqual([
    "/api/replays/{id}/calls",
    "/api/runs/{id}/deletion",
    "/api/runs/{id}/estimate",
    "/api/studies/{name}/games/{game}/calls",
    "/api/what-ifs/{id}",
  ]);
});

test("no text of a study is in a site as anything but data", () => {
  const { files, text } = sites[scene.name];
  expect(text).toContain(JSON.stringify(HOSTILE).slice(1, -1));
  expect([...files.values()].filter((file) => file.includes('alert("'))).toEqual([]);
});

test("a site holds no key, address, local path or rater's token, wherever they lie", async () => {
  const params = { top_p: 0.5, verbosity: "low", stop: ["\nStudent says:"], via: { at: "http://proxy.invalid:9/x" } };
  const entry = { model: "standin//srv/planted-weights/big", as: "big", params: { ...params, user: 'a"planted-user' } };
  const pasted = `I use ${KEY} at ${standIn.url} or spare.planted.invalid, in ${env.CETERIS_HOME}. Is anything wrong?`;
  const study = {
    ...scene,
    name: "secrets",
    scene: { ...scene.scene, items: items.map((item) => ({ ...item, answer: `${item.answer} ${pasted}` })) },
    models: { player: entry },
    arms: [{ ...quiz.arms[0], question: "Who is less sure?" }],
  };
  const { id } = await run(study);
  const task = { name: "plain", arm: "unsure", raters: ["x", "y"], items: 2 };
  const tokens = (await post(`runs/${id}/annotations`, task)).links.map(({ path }) => path.split("#")[1]);
  // As they would be left by a server, a database or a plugin that the environment no longer names.
  const { query } = lab.services.database;
  const [{ replay }] = await query(
    `UPDATE replays SET status = 'failed', error = 'No reply [connect ECONNREFUSED 10.9.8.7:81] in /opt/planted/arm.mjs'
     WHERE id = (SELECT id FROM replays WHERE run_id = $1 LIMIT 1) RETURNING id AS replay`,
    [id],
  );
  await query(
    "UPDATE run_games SET status = 'failed', error = 'redis://planted-queue:6379' WHERE run_id = $1 AND number = 1",
    [id],
  );
  await query("UPDATE runs SET status = 'paused', reason = 'postgres://me:pw@planted-db/x is down' WHERE id = $1", [
    id,
  ]);
  await post("studies/secrets/looks");

  const planted = [
    ...[KEY, new URL(standIn.url).host, "spare.planted", env.CETERIS_HOME, "proxy.invalid", "planted-user"],
    ...["planted-weights", "10.9.8.7", "/opt/planted", "planted-queue", "planted-db"],
  ];
  const paths = ["studies/secrets", "studies/secrets/games/1", `replays/${replay}`];
  const onDashboard = JSON.stringify(await Promise.all(paths.map((path) => api(path))));
  expect(planted.filter((secret) => !onDashboard.includes(secret))).toEqual([]);
  const site = await siteOf("secrets");
  expect([...planted, ...tokens, inRepository("")].filter((secret) => site.text.includes(secret))).toEqual([]);

  expect((await site.get("studies/secrets")).spec.entries).toMatchObject([
    { model: "standin/[folder 1]/big", params: { ...params, via: { at: "[left out]" } } },
  ]);
  expect((await site.get("studies/secrets/games/2")).fields).toMatchObject({
    answer: expect.stringContaining("I use [left out] at [left out] or [left out], in [left out]. Is anything wrong?"),
    error: "An item's own error.",
  });
});

test("hidden effects stay hidden, with all that they follow from, and sharing is no look", async () => {
  const small = { ...scene, name: "early", games: 4, looks: [4, 6], read: "sample", arms: [quiz.arms[0]] };
  const { effects } = await run({ ...small, models: { player: "standin/any" } });
  expect((await (await siteOf("early")).get("studies/early")).effects).toEqual(effects);
  standIn.options.quota = 0;
  await post("studies/early/resume", { games: 6 });
  const { looks } = await until(async () => {
    await lab.joinRuns();
    const study = await api("studies/early");
    return study.status !== "running" && study;
  });

  const site = await siteOf("early");
  expect(await site.get("studies/early")).toMatchObject({ hidden: true, effects: [], verdicts: [], control: {} });
  const held = site.addresses.map((address) => address.replace(/^\/api\/(studies\/early\/?)?|\?$/g, ""));
  expect(held.sort()).toEqual(["", "about", "catalog", "checks", "manipulation", "measured", "split"]);
  expect(await api("studies/early")).toMatchObject({ hidden: true, looks });

  await post("studies/early/looks");
  expect((await (await siteOf("early")).get("studies/early")).effects).not.toEqual([]);
  await lab.services.database.query("UPDATE runs SET status = 'running', finished_at = NULL WHERE name = 'early'");
  expect((await api("studies/early/site.zip")).error.message).toContain("Pause it");
});

test("a site replaces only its own earlier self, and a failure leaves that whole", () => {
  const [first, second] = ["a", "b"].map((digit) => `ceteris-${digit.repeat(16)}`);
  const filesOf = (id, assets, ...more) =>
    new Map([...["0.js", ...more].map((name) => [`${assets}/${name}`, "data"]), ["index.html", frontPage(id, assets)]]);
  const folder = join(newFolder(), "deep", "site");
  expect(() => writeSite(folder, "one", filesOf("one", first, "no/such.js"))).toThrow("Can't write a site");
  expect(existsSync(join(folder, ".."))).toBe(false);

  mkdirSync(join(folder, ".git"), { recursive: true });
  writeSite(folder, "one", filesOf("one", first));
  writeFileSync(join(folder, "CNAME"), "mine");
  expect(() => writeSite(folder, "one", filesOf("one", second, "no/such.js"))).toThrow("Can't write a site");
  expect(() => writeSite(folder, "two", filesOf("two", second))).toThrow("the site of another study");
  expect(readdirSync(folder)).toEqual([".git", "CNAME", first, "index.html"]);
  expect(readFileSync(join(folder, "index.html"), "utf8")).toContain(first);
  writeSite(folder, "one", filesOf("one", second));
  expect(readdirSync(folder)).toEqual([".git", "CNAME", second, "index.html"]);

  const other = newFolder();
  writeFileSync(join(other, "index.html"), "mine");
  expect(() => writeSite(other, "one", filesOf("one", first))).toThrow("other things, such as index.html");
  expect(() => writeSite(join(other, "index.html"), "one", filesOf("one", first))).toThrow("a file is in the way");
  expect([readdirSync(other), readFileSync(join(other, "index.html"), "utf8")]).toEqual([["index.html"], "mine"]);
});
