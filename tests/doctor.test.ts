import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { diagnose } from "@ceteris/features/doctor";
import { openLab } from "@ceteris/lab";
import { afterAll, beforeAll, expect, test } from "vitest";
import { checkBuild, checkNode } from "../packages/features/src/doctor/installation";
import { checkRoom } from "../packages/features/src/doctor/storage";
import { ceteris, filesIn } from "./bundle.fixture";
import { newFolder, newHome } from "./home.fixture";
import { hasPostgres, hasRedis, startPostgres, startRedis } from "./servers";
import { type StandIn, startStandIn } from "./stand-in/server";

const KEY = "the-right-key-for-this-test";
let standIn: StandIn;

beforeAll(async () => {
  standIn = await startStandIn({ key: KEY });
});

afterAll(() => standIn.close());

async function found(name: string, env: Record<string, string>) {
  return (await diagnose({ CETERIS_HOME: newFolder(), ...env })).checks.filter((check) => check.name.startsWith(name));
}

test("only the providers that are set are asked, and no model is called", async () => {
  expect(await found("provider", {})).toMatchObject([{ name: "providers", status: "ok" }]);
  expect(await found("provider", { MOCK_BASE_URL: standIn.url, MOCK_API_KEY: KEY })).toMatchObject([
    { name: "provider mock", status: "ok", detail: expect.stringContaining("lists 1 model") },
  ]);
  expect(standIn.stats.requests).toBe(0);
});

test("the command reports every fault with its fix, shows no key, makes no database and exits 1", async () => {
  const cwd = newFolder();
  writeFileSync(join(cwd, ".env"), `MOCK_BASE_URL=${standIn.url}\nMOCK_API_KEY=a-wrong-key-that-is-echoed\n`);
  const env = { CETERIS_TOKEN: "tiny-token", CETERIS_LOG: "loud", CETERIS_OUTAGE_SECONDS: "soon" };
  const { status, stdout, stderr } = await ceteris(["doctor", "--json"], cwd, env);
  const { ok, checks } = JSON.parse(stdout);
  expect([status, ok]).toEqual([1, false]);
  for (const variable of [...Object.keys(env), "MOCK_API_KEY"]) {
    expect(checks).toContainEqual(
      expect.objectContaining({ status: "fault", detail: expect.stringContaining(variable), fix: expect.any(String) }),
    );
  }
  expect(stdout + stderr).not.toMatch(/a-wrong-key|tiny-token/);
  expect(filesIn(cwd)).toEqual([".env"]);
});

test("the embedded database is measured while another lab has it open", async () => {
  const env = { CETERIS_HOME: newHome() };
  const lab = await openLab(env);
  const checks = await found("database", env).finally(lab.close);
  expect(checks).toMatchObject([{ status: "ok", detail: expect.stringMatching(/^Embedded.* \d+ MB, 0 studies/) }]);
});

test("a home that is a file is a fault", async () => {
  const home = join(newFolder(), "file");
  writeFileSync(home, "");
  expect(await found("database", { CETERIS_HOME: home })).toMatchObject([
    { status: "fault", detail: `${home} is not a folder.` },
  ]);
});

test.skipIf(!hasPostgres || !hasRedis)(
  "servers pass, and wrong settings for them fail without their passwords",
  async () => {
    const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
    const servers = async (env: Record<string, string>) =>
      (await found("", env)).filter(({ name }) => /database|redis/.test(name));
    try {
      expect(await servers({ DATABASE_URL: postgres.url, REDIS_URL: redis.url })).toMatchObject([
        { status: "ok" },
        { status: "ok" },
      ]);
      const wrong = await servers({
        DATABASE_URL: postgres.url.replace("postgres@", "nobody:hidden-word@"),
        REDIS_URL: redis.url.replace("//", "//nobody:hidden-word@"),
      });
      expect(wrong).toMatchObject([{ status: "fault" }, { status: "fault" }]);
      expect(JSON.stringify(wrong)).not.toContain("hidden-word");
    } finally {
      await Promise.all([postgres.stop(), redis.stop()]);
    }
  },
);

test("an old Node, a missing dashboard and a full disk are faults", () => {
  expect(["18.20.0", "20.18.3", "20.19.0", "24.0.0"].map((version) => checkNode(version).status)).toEqual([
    "fault",
    "fault",
    "ok",
    "ok",
  ]);
  const root = newFolder();
  mkdirSync(join(root, "examples"));
  expect(checkBuild(root, "1.0.0")).toMatchObject({
    status: "fault",
    detail: expect.stringContaining("lacks the dashboard."),
  });
  expect([1e9, 1.5e9, 3e9].map((free) => checkRoom(free, 1e9).status)).toEqual(["fault", "warning", "ok"]);
});
