import { existsSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { installation, until } from "./ceteris.fixture";

const ceteris = installation();
const BIG_TABLE = {
  name: "big",
  games: 10,
  arms: ["range.low", "range.high"],
  options: { werewolves: 5, villagers: 12, witches: 1, hunters: 1, talkRounds: 5, maxUtterances: 8, maxDays: 30 },
};

it("goes on answering beside a query without end and a long estimate, and stops when told to", async () => {
  const server = await ceteris.serve();
  const health = async () => (await fetch(`${server.url}/api/health`)).status;
  const copies = () => (existsSync(join(ceteris.home, "copies")) ? readdirSync(join(ceteris.home, "copies")) : []);

  const endless = ceteris.startAlone([
    "sql",
    "WITH RECURSIVE n AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT count(*) FROM n",
  ]);
  await until(() => copies().length > 0);
  expect(await ceteris.sql('SELECT 1 AS a, 2 AS a, 3 AS "a_2"')).toEqual([{ a: 1, a_3: 2, a_2: 3 }]);
  expect(await health()).toBe(200);
  expect((await endless.stop("SIGKILL")).status).toBeNull();
  expect(await health()).toBe(200);

  const estimate = (study, signal?) =>
    fetch(`${server.url}/api/drafts/estimate`, { method: "POST", body: JSON.stringify(study), signal });
  // These take every thread, until their clients go.
  const abandoned = Array.from({ length: 4 }, () => estimate(BIG_TABLE, AbortSignal.timeout(1500)));
  for (const { status } of await Promise.allSettled(abandoned)) expect(status).toBe("rejected");
  let settled = false;
  const long = estimate(BIG_TABLE)
    .catch(() => {})
    .finally(() => (settled = true));
  expect(await health()).toBe(200);
  const short = await estimate({ name: "small", arms: ["range.low"], options: { maxDays: 1 } });
  expect((await short.json()).replays).toBeGreaterThan(0);
  expect(settled).toBe(false);
  expect((await server.stop("SIGTERM")).status).toBe(0);
  await long;

  await ceteris.sql("SELECT 1");
  expect(copies()).toEqual([]);
});

it("takes a missed snapshot at the next start, and tells of a restore once", async () => {
  await ceteris.run({ name: "kept", games: 2, arms: ["range.low"], controls: 1, options: { maxDays: 1 } });
  renameSync(join(ceteris.home, "snapshots", "1"), join(ceteris.home, "snapshots", "partial"));
  const list = () => ceteris.command(["sql", "SELECT name FROM runs"]);
  expect((await list()).stderr).toBe("");
  renameSync(join(ceteris.home, "database"), join(ceteris.home, "database.damaged"));
  expect(await list()).toMatchObject({
    stdout: "name\nkept\n",
    stderr: expect.stringMatching(/restored from the snapshot of 20\d\d-\d\d-\d\d \d\d:\d\d:\d\d UTC/),
  });
  expect((await list()).stderr).toBe("");
});
