import fs, { existsSync, mkdirSync, readdirSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, expect, onTestFinished, test, vi } from "vitest";
import { newHome } from "../../../../tests/home.fixture";
import { startChild } from "./child.fixture";
import { addRun, migrationsDir, remove, temporaryFolder } from "./database.fixture";
import { type Database, openDatabase } from "./open";

const root = temporaryFolder();

afterAll(() => remove(root));
afterEach(() => void vi.restoreAllMocks());

async function open(home: string) {
  const database = await openDatabase({ home, migrationsDir });
  onTestFinished(() => database.close());
  return database;
}
const put = (database: Database, id: string, text = "") =>
  database.query("INSERT INTO passages VALUES ($1, $2) ON CONFLICT DO NOTHING", [id, text]);
const ids = async (database: Database) =>
  (await database.query<{ id: string }>("SELECT id FROM passages ORDER BY id")).map((row) => row.id);

test("after a kill during first creation, three starters at once share one sound database", async () => {
  const home = join(root, "first");
  const child = startChild("write", { home, migrationsDir });
  const written = join(home, "database.partial", "base");
  await expect.poll(() => existsSync(written), { timeout: 90_000, interval: 5 }).toBe(true);
  await child.kill();
  const databases = await Promise.all([open(home), open(home), open(home)]);
  await Promise.all(databases.map((database, index) => put(database, String(index))));
  for (const database of databases) expect(await ids(database)).toEqual(["0", "1", "2"]);
  expect(readdirSync(join(home, "locks", "owner"))).toHaveLength(1);
  expect(statSync(join(home, "locks")).mode & 0o777).toBe(0o700);
});

test("when the owner is killed, a guest takes over its database and claim, and nothing is lost", async () => {
  const home = newHome(join(root, "a long name ".repeat(12)));
  const owner = startChild("write", { home, migrationsDir });
  await owner.said("child 10");
  const guest = await open(home);
  expect(await guest.claim("run")).toBeNull();
  expect(await guest.claim("another run")).not.toBeNull();

  const ours = Array.from({ length: 60 }, (_, n) => `guest ${n}`);
  const writes = ours.map((id, n) => {
    if (n % 3 === 0) return put(guest, id);
    if (n % 3 === 1) return guest.prisma.passage.createMany({ data: [{ id, text: "" }], skipDuplicates: true });
    return guest.transaction((query) => put({ ...guest, query }, id));
  });
  await Promise.race(writes);
  await owner.kill();
  await Promise.all(writes);
  expect(await ids(guest)).toEqual(expect.arrayContaining([...ours, ...owner.lines()]));

  const release = await guest.claim("run");
  expect(await guest.claim("run")).toBeNull();
  await release?.();
  expect(await guest.claim("run")).not.toBeNull();
});

test("when the owner closes in a guest's transaction, the guest takes over and repeats it whole", async () => {
  const home = newHome();
  const owner = await open(home);
  const guest = await open(home);
  let tries = 0;
  await guest.transaction(async (query) => {
    await query("INSERT INTO passages VALUES ($1, '')", [`try ${++tries}`]);
    await owner.close();
  });
  expect(await ids(guest)).toEqual(["try 2"]);
});

test("a damaged database says how to return to the latest snapshot, and that works", async () => {
  const home = newHome();
  const owner = await open(home);
  const guest = await open(home);
  await put(owner, "early");
  await owner.snapshot();
  await put(owner, "late");
  await Promise.all([guest.snapshot(), owner.snapshot(), put(guest, "late")]);
  await put(owner, "too late");
  await guest.close();
  await owner.close();
  expect(readdirSync(join(home, "snapshots"))).toEqual(["3"]);

  writeFileSync(join(home, "database", "global", "pg_control"), Buffer.alloc(8192, 1));
  await expect(open(home)).rejects.toMatchObject({
    code: "bad_input",
    message: expect.stringContaining("move that folder elsewhere and start again"),
  });
  renameSync(join(home, "database"), join(home, "damaged"));
  expect(await ids(await open(home))).toEqual(["early", "late"]);
  expect(process.exitCode).toBeUndefined();
});

test("a start takes the snapshot that a kill missed, and a restore from it says so and pauses what was running", async () => {
  const home = newHome();
  const first = await open(home);
  const [done, running] = [await addRun(first), await addRun(first)];
  await first.catchUpSnapshot();
  expect(readdirSync(join(home, "snapshots"))).toEqual([]);
  await first.query("UPDATE runs SET status = 'done', plan = '{}', finished_at = now() WHERE id = $1", [done]);
  const before = Date.now() - 1000;
  await first.catchUpSnapshot();
  const after = Date.now();
  await first.catchUpSnapshot();
  expect(readdirSync(join(home, "snapshots"))).toEqual(["1"]);
  await first.query("UPDATE runs SET status = 'cancelled' WHERE id = $1", [running]);
  expect(await first.lastRestore()).toBeNull();
  await first.close();

  remove(join(home, "database"));
  mkdirSync(join(home, "database"));
  const restored = await open(home);
  const { snapshotAt, paused, message } = await restored.lastRestore();
  expect(Date.parse(snapshotAt)).toBeGreaterThanOrEqual(before);
  expect(Date.parse(snapshotAt)).toBeLessThanOrEqual(after);
  expect(paused).toEqual([running]);
  expect(message).toContain(`restored from the snapshot of ${snapshotAt.slice(0, 10)} ${snapshotAt.slice(11, 19)} UTC`);
  expect(await restored.query("SELECT id, status, reason FROM runs ORDER BY status")).toEqual([
    { id: done, status: "done", reason: null },
    { id: running, status: "paused", reason: expect.stringContaining("Restored from the snapshot") },
  ]);
});

test("an empty database never takes the place of a lost one in silence", async () => {
  const home = newHome();
  remove(join(home, "database", "PG_VERSION"));
  await expect(open(home)).rejects.toThrow(/PG_VERSION is missing.*there is no snapshot/);
  remove(join(home, "database"));
  mkdirSync(join(home, "snapshots", "1"));
  await expect(open(home)).rejects.toThrow(/its snapshot in .* can't be restored/);
  renameSync(join(home, "snapshots", "1"), join(home, "snapshots", "partial"));
  expect(await (await open(home)).lastRestore()).toMatchObject({
    snapshotAt: null,
    message: expect.stringContaining("An empty one was made"),
  });
});

test("a full disk pauses with a clear reason, loses nothing, and work goes on once there is room", async () => {
  const database = await open(newHome());
  await put(database, "kept");
  const noSpace = () => {
    throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
  };
  const full = vi.spyOn(fs, "writeSync").mockImplementation(noSpace);
  const pause = { code: "paused", message: expect.stringMatching(/^The disk .* is full/) };
  await expect(put(database, "refused")).rejects.toMatchObject(pause);
  await expect(database.prisma.passage.create({ data: { id: "refused", text: "" } })).rejects.toMatchObject(pause);
  full.mockRestore();
  await put(database, "later");
  vi.spyOn(fs, "writeSync").mockImplementation(noSpace);
  await expect(database.snapshot()).rejects.toMatchObject(pause);
  vi.restoreAllMocks();
  expect(await ids(database)).toEqual(["kept", "later"]);
  expect(process.exitCode).toBeUndefined();
});

test("the owner checkpoints and vacuums by itself", async () => {
  const home = newHome();
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const database = await open(home);
  await database.query("INSERT INTO passages SELECT n, repeat('x', 1500) FROM generate_series(1, 30000) n");
  await database.query("DELETE FROM passages");
  const logs = () => readdirSync(join(home, "database", "pg_wal")).filter((name) => name.length === 24).length;
  const size = await database.size();
  expect(logs()).toBeGreaterThan(2);
  await vi.advanceTimersByTimeAsync(10_000);
  expect(await database.size()).toBeLessThan(size - 40e6);
  expect(logs()).toBeLessThanOrEqual(2);
});

test("closing leaves nothing that keeps the process alive", async () => {
  expect(await startChild("open-and-close", { home: newHome(), migrationsDir }).exited).toBe(0);
});

test("a home that is a file is refused by name", async () => {
  writeFileSync(join(root, "file"), "");
  await expect(open(join(root, "file"))).rejects.toThrow(/CETERIS_HOME \(.*file\) can't be used/);
});
