import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { remove, temporaryFolder, testDatabase } from "../packages/store/src/database/database.fixture";
import { hasPostgres } from "../tests/servers";

const node = (args: string[], env = {}) =>
  new Promise((resolve) => {
    const options = { env: { ...process.env, CHECKPOINT_DISABLE: "1", ...env } };
    execFile(process.execPath, args, options, (error, out, err) => resolve([error?.code ?? 0, out + err]));
  });

describe.skipIf(!hasPostgres && !process.env.CI)("schema drift", () => {
  test("the migrations build exactly the schema", async () => {
    expect(await node(["scripts/check-drift.mjs"])).toEqual([0, "The schema matches the migrations.\n"]);
  });

  test("a column with no migration fails the check", async () => {
    const folder = temporaryFolder();
    onTestFinished(() => remove(folder));
    const changed = readFileSync("prisma/schema.prisma", "utf8").replace("model Vote {", "$&\n  mood String?");
    writeFileSync(join(folder, "schema.prisma"), changed);
    const result = await node(["scripts/check-drift.mjs", join(folder, "schema.prisma")]);
    expect(result).toEqual([1, expect.stringMatching(/differs from the migrations.*mood/s)]);
  });

  test("an engine that looks at nothing fails the check", async () => {
    const result = await node(["scripts/check-drift.mjs"], { PRISMA_SCHEMA_ENGINE_BINARY: "/usr/bin/true" });
    expect(result).toEqual([1, expect.stringContaining("could not be compared")]);
  });

  test("Prisma's own tools accept the migrations applied at start", async () => {
    const { server, end } = await testDatabase("postgres");
    onTestFinished(end);
    const result = await node(["node_modules/prisma/build/index.js", "migrate", "status"], {
      DATABASE_URL: server?.url,
    });
    expect(result).toEqual([0, expect.stringContaining("Database schema is up to date")]);
  });
});
