import { inspect } from "node:util";
import { afterEach, expect, test, vi } from "vitest";
import { completion, failureOf, gatewayAt, openSession, scripted, setUp, vote } from "./gateway.fixture";
import { createGateway } from "./index";

const KEY = "made-up-key-0123456789";
afterEach(() => vi.unstubAllEnvs());

test("a provider gets its own key and nothing of another's", async () => {
  for (const name of ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"]) vi.stubEnv(`OPENAI_${name}`, "openai-secret");
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Token: openai-secret\nAuthorization: openai-secret");
  const { ask, requests } = await setUp({}, { env: { OPENAI_API_KEY: "openai-secret", DEEPSEEK_API_KEY: KEY } });
  await ask(vote(0));
  await ask(vote(1, { model: "deepseek/deepseek-flash" }));
  expect(requests.map(({ headers }) => headers.authorization)).toEqual([undefined, `Bearer ${KEY}`]);
  expect(JSON.stringify(requests)).not.toContain("openai-secret");
});

test("a redirect is not followed", async () => {
  const { ask, requests } = await scripted([{ status: 307, headers: { location: "/elsewhere" }, body: "" }]);
  expect(await failureOf(ask(vote()))).toMatchObject({ cause: "refused" });
  expect(requests.map(({ url }) => url)).not.toContain("/elsewhere");
});

test("a key that the provider repeats is in no error, test result or journal", async () => {
  const env = { LOCAL_API_KEY: KEY };
  const { ask, gateway } = await setUp({ key: "another" }, { env });
  const told = [ask(vote()), gateway.listModels("local")].map(failureOf);
  for (const said of await Promise.all([...told, gateway.testConnection("local", "any")])) {
    expect(said.message).toMatch(/LOCAL_API_KEY.*\[key\]/);
    expect(inspect(said, { depth: null })).not.toContain(KEY);
  }
  const echo = await scripted([completion(`You sent ${KEY}`)], { env });
  await echo.ask(vote());
  expect(echo.journal.records()[0].reply).toBe("You sent [key]");
});

test("a worker that lacks a provider's settings pauses the run", async () => {
  const { ask } = await setUp();
  const error = await failureOf(ask(vote(0, { model: "elsewhere/m" })));
  expect(error).toMatchObject({ code: "paused", message: expect.stringMatching(/ELSEWHERE_BASE_URL/) });
});

test("a model is refused ahead only by a list that is known to be complete", async () => {
  const strict = await setUp({ models: ["qwen3:latest", "llama-3"] });
  expect(await strict.gateway.listModels("local")).toEqual(["local/llama-3", "local/qwen3:latest"]);
  await strict.gateway.checkServed("local/qwen3");
  await expect(strict.gateway.checkServed("local/lama-3")).rejects.toThrow('Did you mean "local/llama-3"?');
  const open = await setUp();
  const listless = await scripted([{ status: 404, body: "" }]);
  for (const model of ["local/whatever", "openai/gpt-4o-mini", "ollama/m", "sim/fair"]) {
    await open.gateway.checkServed(model);
    await listless.gateway.checkServed(model);
  }
});

test("a test of the connection reports what happened, and throws nothing", async () => {
  const { gateway, standIn } = await setUp();
  expect(await gateway.testConnection("local")).toMatchObject({ ok: true, models: ["local/any"] });
  expect(standIn.stats.requests).toBe(0);
  for (const model of ["any", "local/any"]) {
    expect(await gateway.testConnection("local", model)).toMatchObject({
      ok: true,
      message: expect.stringMatching(/^local\/any answered\. It takes a JSON schema/),
    });
  }
  expect(await gateway.testConnection("sim")).toMatchObject({
    ok: true,
    models: ["sim/fair", "sim/slight", "sim/biased", "sim/prejudiced"],
  });
  expect(await gateway.testConnection("nowhere")).toMatchObject({
    ok: false,
    message: expect.stringMatching(/NOWHERE_/),
  });
  standIn.options.reset = 1;
  expect(await gateway.testConnection("local", "any")).toMatchObject({
    ok: false,
    message: expect.stringMatching(/ECONNRESET/),
  });
});

test("settings that make no sense are refused by name", () => {
  expect(() => createGateway({ env: { CETERIS_OUTAGE_SECONDS: "soon" } })).toThrow(/CETERIS_OUTAGE_SECONDS/);
  expect(() => openSession(gatewayAt(undefined), { concurrency: 0 })).toThrow(/concurrency/);
});
