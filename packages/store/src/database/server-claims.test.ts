import { describe, expect, it, onTestFinished } from "vitest";
import { hasPostgres } from "../../../../tests/servers/postgres";
import { testDatabase } from "./database.fixture";
import { openDatabase } from "./open";

const BOTH_ARE_BACK = `SELECT WHERE (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory') = 2
  AND now() > pg_postmaster_start_time() + interval '5 seconds'`;

describe.skipIf(!hasPostgres && !process.env.CI)("claims on a server (skipped where Postgres is not installed)", () => {
  async function twoProcesses() {
    const { database: first, options, server, end } = await testDatabase("postgres");
    const second = await openDatabase(options);
    onTestFinished(() => second.close().then(end));
    return { first, second, server };
  }

  it("go to one of those who ask at once, until it lets go", async () => {
    const { first, second } = await twoProcesses();
    const granted = (await Promise.all([first, second, first, second].map((each) => each.claim("job")))).filter(
      Boolean,
    );
    expect(granted).toHaveLength(1);
    await granted[0]();
    expect(await second.claim("job")).not.toBeNull();
  });

  it("outlast a restart of the server, and end with their process", async () => {
    const { first, second, server } = await twoProcesses();
    await first.claim("job");
    await server.restart();
    expect(await second.claim("job")).toBeNull();
    await expect.poll(() => second.query(BOTH_ARE_BACK), { timeout: 30_000 }).toHaveLength(1);
    expect(await second.claim("job")).toBeNull();
    await first.close();
    await expect.poll(() => second.claim("job"), { timeout: 30_000 }).not.toBeNull();
  });
});
