import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { newHome } from "../../../../tests/home.fixture";
import { type Backend, startBackend } from "./backend";
import { remove, temporaryFolder } from "./database.fixture";
import { Multiplexer } from "./multiplexer";

const folder = temporaryFolder();
const server = createServer();
let backend: Backend;
let multiplexer: Multiplexer;
beforeAll(async () => {
  backend = await startBackend(join(newHome(), "database"), false);
  backend.run("CREATE TABLE notes (id int PRIMARY KEY); CREATE SCHEMA other");
  multiplexer = new Multiplexer(backend, { commands: new Map(), onDeath: expect.unreachable, patienceMs: 1500 });
  server.on("connection", (socket) => multiplexer.accept(socket.on("error", () => {})));
  await once(server.listen(join(folder, ".s.PGSQL.5432")), "listening");
});
afterAll(async () => {
  multiplexer.stop();
  server.close();
  await backend.close();
  remove(folder);
});

async function connect() {
  const client = new pg.Client({ host: folder, port: 5432, user: "postgres" }).on("error", () => {});
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}
const value = async (client: pg.Client, text: string, values?: unknown[]) =>
  (await client.query({ text, values, rowMode: "array" })).rows[0]?.[0];

test("every client gets its own results and errors, under its own search path", async () => {
  const work = async (_: unknown, number: number) => {
    const path = number % 2 ? "other" : "public";
    const client = await connect();
    if (number % 2) await client.query("SET search_path = other");
    for (let turn = 0; turn < 100; turn++) {
      const mark = `${number}/${turn}${turn % 25 ? "" : "é".repeat(200_000)}`;
      const inTransaction = (turn + number) % 5 === 0;
      if (inTransaction) await client.query("BEGIN");
      expect(await value(client, "SELECT $1 || current_schema()", [mark])).toBe(mark + path);
      if (turn % 3 === 0) {
        const wrong = `x${number}/${turn}`;
        const asked = turn % 2 ? client.query("SELECT $1::int", [wrong]) : client.query(`SELECT '${wrong}'::int`);
        await expect(asked).rejects.toThrow(`"${wrong}"`);
      }
      if (inTransaction) await client.query("ROLLBACK");
    }
  };
  await Promise.all(Array.from({ length: 20 }, work));
});

test("a setting belongs to the client that made it", async () => {
  const [a, b] = [await connect(), await connect()];
  await a.query("SET search_path = other; SET default_transaction_read_only = on");
  expect(await value(b, "SELECT current_schema() || current_setting('transaction_read_only')")).toBe("publicoff");
  expect(await value(a, "SELECT current_schema() || current_setting('transaction_read_only')")).toBe("otheron");
  await a.query("RESET ALL");
  await b.query("SELECT set_config('search_path', 'other', false)");
  expect([await value(a, "SHOW search_path"), await value(b, "SHOW search_path")]).toEqual(["public", "other"]);
});

test("a statement is prepared once for all clients, and only so many are kept", async () => {
  const [a, b] = [await connect(), await connect()];
  for (const [n, client] of [a, b, a].entries()) expect(await value(client, "SELECT $1::int * 2", [n])).toBe(2 * n);
  const uses =
    "SELECT array_agg(generic_plans + custom_plans)::int[] FROM pg_prepared_statements WHERE statement ~ '2$'";
  expect(await value(b, uses)).toEqual([3]);
  for (const round of [1, 2])
    for (let n = 0; n < 300; n++) expect(await value(a, `SELECT $1::int + ${n}`, [round])).toBe(round + n);
  expect(await value(a, "SELECT count(*)::int FROM pg_prepared_statements")).toBe(200);
});

test("a repeated statement follows its table through changes, rollbacks and search paths", async () => {
  const [a, b, dying] = [await connect(), await connect(), await connect()];
  const row = async (client) => (await client.query("SELECT * FROM shapes WHERE id = $1", [1])).rows[0];
  await expect(row(a)).rejects.toThrow('"shapes" does not exist');
  await expect(row(a)).rejects.toThrow('"shapes" does not exist');
  await a.query("CREATE TABLE shapes AS SELECT 1 AS id; CREATE TABLE other.shapes AS SELECT 1 AS id, 'b' AS whose");
  await b.query("SET search_path = other");
  expect([await row(a), await row(b), await row(a)]).toEqual([{ id: 1 }, { id: 1, whose: "b" }, { id: 1 }]);
  for (const [client, undo] of [
    [a, () => a.query("ROLLBACK")],
    [dying, () => dying.connection.stream.destroy()],
  ]) {
    await client.query("BEGIN; ALTER TABLE shapes ADD size int DEFAULT 2");
    expect(await row(client)).toEqual({ id: 1, size: 2 });
    await undo();
    expect(await row(a)).toEqual({ id: 1 });
  }
  await b.query("DEALLOCATE ALL");
  expect(await row(a)).toEqual({ id: 1 });
});

test("a plan that suited a small table gives way once that has grown, even within a transaction", async () => {
  const client = await connect();
  const now = vi.spyOn(performance, "now").mockReturnValue(performance.now());
  onTestFinished(() => now.mockRestore());
  await client.query(
    "CREATE TABLE growing (id int PRIMARY KEY); INSERT INTO growing VALUES (0); ANALYZE growing; BEGIN",
  );
  async function usesIndex() {
    const scans = "SELECT idx_scan FROM pg_stat_xact_user_tables WHERE relname = 'growing'";
    const before = await value(client, scans);
    await client.query("SELECT id FROM growing WHERE id = $1", [0]);
    return (await value(client, scans)) !== before;
  }
  for (let n = 0; n < 10; n++) expect(await usesIndex()).toBe(false);
  await client.query("INSERT INTO growing SELECT generate_series(1, 5000); SET TRANSACTION READ ONLY");
  expect(await usesIndex()).toBe(false);
  now.mockReturnValue(performance.now() + 1001);
  expect(await usesIndex()).toBe(true);
});

test.each(["SELECT 1", "SELECT 1/0"])("a client that dies in a transaction, after %s, leaves no trace", async (sql) => {
  const [dying, other] = [await connect(), await connect()];
  await dying.query("BEGIN; INSERT INTO notes VALUES (1); SET search_path = other");
  await dying.query(sql).catch(() => {});
  const count = value(other, "SELECT count(*)::int FROM notes");
  expect(await Promise.race([count, sleep(50, "waiting")])).toBe("waiting");
  dying.connection.stream.destroy();
  expect(await count).toBe(0);
});

test("a request that is cut off before its Sync is not committed", async () => {
  const [dying, other] = [await connect(), await connect()];
  const { connection } = dying;
  connection.removeAllListeners("commandComplete").removeAllListeners("parseComplete");
  connection.parse({ name: "", text: "INSERT INTO notes VALUES (2)", types: [] }, false);
  connection.bind({}, false);
  connection.execute({}, false);
  connection.flush();
  await once(connection, "commandComplete");
  connection.stream.destroy();
  expect(await value(other, "SELECT count(*)::int FROM notes")).toBe(0);
});

test("a silent transaction can't keep the others waiting for ever", async () => {
  const [silent, other] = [await connect(), await connect()];
  await silent.query("BEGIN; INSERT INTO notes VALUES (3)");
  const told = once(silent, "error");
  expect(await value(other, "SELECT count(*)::int FROM notes")).toBe(0);
  expect((await told)[0].message).toContain("sat idle");
});
