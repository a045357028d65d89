import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { seededRandom } from "@ceteris/stats";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { migrationsDir, remove, temporaryFolder } from "./database.fixture";
import { openDatabase } from "./open";
import { watchDisk } from "./power-cut.fixture";

const ROWS = 40;
// A batch and its count are one statement, as a call and its run's totals are.
const ADD = `WITH added AS (INSERT INTO ledger SELECT $1::int, md5($1::int || ' ' || n), repeat(md5(n::text), 20)
  FROM generate_series(1, ${ROWS}) n) UPDATE total SET batches = $1::int`;

const random = seededRandom(1, "power cut");
const LOSSES = {
  "all that was not flushed": () => false,
  "the log alone": (path) => !path.includes("pg_wal"),
  "sectors at random": () => random.float() < 0.5,
};
const CUTS = [
  ["at rest", "all that was not flushed"],
  ["while writing", "sectors at random"],
  ["as a table is written", "the log alone"],
  ["after a checkpoint", "all that was not flushed"],
];

describe.skipIf(process.platform !== "linux")("a power cut", () => {
  const root = temporaryFolder();
  /** For each cut, the batches that had been stored a second before it. */
  const due = {};
  afterAll(() => remove(root));

  beforeAll(async () => {
    const home = join(root, "home");
    fs.mkdirSync(home);
    const disk = watchDisk(home);
    const database = await openDatabase({ home, migrationsDir });
    let [stored, settled] = [0, 0];
    const cut = (moment) => {
      due[moment] = settled;
      disk.cut(join(root, moment), LOSSES[CUTS.find(([name]) => name === moment)[1]]);
    };
    const add = async (batches) => {
      for (let n = 0; n < batches; n++) await database.query(ADD, [++stored]);
    };
    const rest = async () => {
      for (let n = 0; n < 10; n++) await sleep(100);
      settled = stored;
    };
    await database.query(`CREATE TABLE ledger (batch int, id text PRIMARY KEY, text text);
      CREATE TABLE total AS SELECT 0 AS batches`);
    await add(20);
    await rest();
    cut("at rest");
    await add(20);
    cut("while writing");

    await rest();
    const [{ file }] = await database.query("SELECT pg_relation_filepath('total') AS file");
    const { writeSync } = fs;
    const writes = vi.spyOn(fs, "writeSync").mockImplementation((fd, ...rest) => {
      const written = writeSync(fd, ...rest);
      if (fs.readlinkSync(`/proc/self/fd/${fd}`).endsWith(file)) {
        writes.mockRestore();
        cut("as a table is written");
      }
      return written;
    });
    // The commit and the checkpoint come in one request, so no flush in the background falls between them.
    await database.query(`BEGIN; ${ADD.replaceAll("$1", String(++stored))}; COMMIT; CHECKPOINT`);
    cut("after a checkpoint");
    await database.close();
    vi.restoreAllMocks();
  }, 180_000);

  it.each(CUTS)("%s, which drops %s, loses only the last second and needs no repair", async (moment) => {
    const database = await openDatabase({ home: join(root, moment), migrationsDir });
    try {
      const [{ batches }] = await database.query("SELECT batches FROM total");
      expect(due[moment]).toBeGreaterThanOrEqual(20);
      expect(batches).toBeGreaterThanOrEqual(due[moment]);
      const whole = [{ rows: batches * ROWS, last: batches }];
      const count = "SELECT count(*)::int AS rows, max(batch) AS last FROM ledger";
      expect(await database.query(count)).toEqual(whole);
      expect(await database.query(`SET enable_seqscan = off; ${count} WHERE id > ''`)).toEqual(whole);
      // A page that is ahead of the log shows only later, when its transactions' numbers are used again.
      for (let n = 1; n <= 30; n++) await database.query(ADD, [batches + n]);
      await database.query("CHECKPOINT");
      expect(await database.query("SELECT batches FROM total")).toEqual([{ batches: batches + 30 }]);
      expect(await database.query(count)).toEqual([{ rows: (batches + 30) * ROWS, last: batches + 30 }]);
      expect(await database.lastRestore()).toBeNull();
    } finally {
      await database.close();
    }
  });
});
