import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { remove, temporaryFolder } from "./database.fixture";
import { takeLock } from "./lock";

const folder = temporaryFolder();
afterAll(() => remove(folder));

test.each([
  ["short", "lock"],
  ["too long for a socket", `${"é".repeat(100)}/lock`],
])("of many contenders exactly one wins, on a path that is %s", async (_, name) => {
  for (let round = 0; round < 10; round++) {
    const won = (await Promise.all(Array.from({ length: 12 }, () => takeLock(join(folder, name))))).filter(Boolean);
    expect(won).toHaveLength(1);
    await won[0]?.();
  }
});

test("of many who find a killed holder's lock, exactly one wins", async () => {
  const lock = join(folder, "stale");
  const holdAndDie = `require("net").createServer().listen(process.pid + "-a", () => process.kill(process.pid, 9))`;
  for (let round = 0; round < 5; round++) {
    mkdirSync(lock);
    expect(spawnSync(process.execPath, ["-e", holdAndDie], { cwd: lock }).signal).toBe("SIGKILL");
    const contend = async (_: unknown, index: number) => {
      for (let turn = 0; turn < index; turn++) await new Promise(setImmediate);
      return takeLock(lock);
    };
    const won = (await Promise.all(Array.from({ length: 30 }, contend))).filter(Boolean);
    expect(won).toHaveLength(1);
    await won[0]?.();
  }
});
