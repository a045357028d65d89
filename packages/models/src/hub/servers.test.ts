import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "@ceteris/input";
import { expect, onTestFinished, test, vi } from "vitest";
import { completion, failureOf, openSession, vote, votes } from "../gateway.fixture";
import { createGateway } from "../index";
import { FILES, hubWith } from "./hub.fixture";

const [A, B] = ["hf/org/a", "hf/org/b"];

/** A host whose servers vote for P2, once `load` and then `answer` have let them. */
async function setUp({ load = async (_signal) => {}, answer = async () => {}, settings = {} } = {}) {
  const { env, cache } = await hubWith({ "org/a": { files: FILES }, "org/b": { files: FILES } });
  const [started, running] = [[], new Map()];
  async function host({ model }, signal, { preparing, listening }) {
    started.push(model);
    preparing(`Loading ${model}`);
    await load(signal);
    if (signal.aborted) return;
    const server = createServer(async (_, response) => {
      await answer();
      response.end(JSON.stringify(completion().body));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const end = () => server.close().closeAllConnections();
    running.set(model, end);
    signal.addEventListener("abort", end);
    listening({ url: `http://127.0.0.1:${server.address().port}/v1`, commit: "abc" });
    await once(server, "close");
    running.delete(model);
  }
  const gateway = createGateway({ env: { ...env, ...settings }, host });
  onTestFinished(() => gateway.close());
  return { gateway, started, running, cache };
}

test("two models start once each, whatever time they take, and their replies name the commit", async () => {
  const settings = { CETERIS_TIMEOUT_SECONDS: "0.01", CETERIS_OUTAGE_SECONDS: "0.01" };
  const { gateway, started, running } = await setUp({ load: () => sleep(50), answer: () => sleep(50), settings });
  const { askAll, journal } = openSession(gateway);
  await askAll([A, B, A, B].map((model, step) => vote(step, { model })));
  expect(started).toEqual([A, B]);
  const records = journal.records().map(({ servedBy, costUsd }) => `${servedBy} ${costUsd}`);
  expect(records.sort()).toEqual(["org/a@abc 0", "org/a@abc 0", "org/b@abc 0", "org/b@abc 0"]);
  await gateway.close();
  expect(running.size).toBe(0);
});

test("a run says what is being prepared, and stopping it stops the preparation", async () => {
  let preparation: Promise<unknown>;
  const { gateway } = await setUp({ load: (signal) => (preparation = once(signal, "abort")) });
  const { ask, line } = openSession(gateway);
  const asked = [A, B].map((model, step) => failureOf(ask(vote(step, { model }))));
  await vi.waitUntil(() => line.activity().preparing === `Loading ${A}`, 30_000);
  expect(openSession(gateway).line.activity().preparing).toBeNull();
  line.close();
  expect(await Promise.all(asked)).toMatchObject([{ code: "stopped" }, { code: "stopped" }]);
  await preparation;
});

test("a stopped run does not wait for its calls", async () => {
  const answer = vi.fn(() => new Promise(() => {}));
  const { ask, line } = openSession((await setUp({ answer })).gateway);
  const asked = failureOf(ask(vote(0, { model: A })));
  await vi.waitUntil(() => answer.mock.calls.length, 30_000);
  line.close();
  expect((await asked).code).toBe("stopped");
});

test("a model outlasts one of its runs, and stops a while after the last", async () => {
  const { gateway, running, started } = await setUp();
  const [first, last] = [openSession(gateway), openSession(gateway)];
  function closeAndWait({ line }) {
    vi.useFakeTimers({ toFake: ["setTimeout"] });
    line.close();
    vi.advanceTimersByTime(60_000);
    vi.useRealTimers();
  }
  for (const { ask } of [first, last]) await ask(vote(0, { model: A }));
  closeAndWait(first);
  await last.ask(vote(1, { model: A }));
  closeAndWait(last);
  await vi.waitUntil(() => running.size === 0, 30_000);
  expect(started).toEqual([A]);
});

test("a model that nobody needs makes way for another", async () => {
  const { gateway, running } = await setUp();
  for (const model of [A, B]) {
    const { ask, line } = openSession(gateway);
    await ask(vote(0, { model }));
    line.close();
  }
  expect([...running.keys()]).toEqual([B]);
});

test("a server that dies is started again", async () => {
  const { gateway, running, started } = await setUp();
  const { ask } = openSession(gateway);
  await ask(vote(0, { model: A }));
  running.get(A)();
  expect(await ask(vote(1, { model: A }))).toEqual({ valid: true, value: "P2" });
  expect(started).toEqual([A, A]);
});

test("a model that can't start pauses the run with the cause, after one try", async () => {
  const { gateway, started } = await setUp({ load: () => Promise.reject(new InputError("Too little memory.")) });
  const error = await failureOf(openSession(gateway).askAll(votes(20, { model: A })));
  expect(error).toMatchObject({ code: "paused", message: "Too little memory." });
  expect(started).toEqual([A]);
});

test("a connection test downloads nothing, and calls a model that is cached", async () => {
  const { gateway, started, cache } = await setUp();
  expect((await gateway.testConnection("hf")).models).toContain("hf/HuggingFaceTB/SmolLM2-360M-Instruct");
  expect((await gateway.testConnection("hf", "org/a")).message).toContain("first use downloads 1 MB");
  expect(await gateway.testConnection("hf", "org/none")).toMatchObject({ ok: false });
  await expect(gateway.checkServed("hf/org/none")).rejects.toThrow("no such model");
  expect(started).toEqual([]);
  cache("org/a", FILES);
  expect(await gateway.testConnection("hf", A)).toMatchObject({
    ok: true,
    message: expect.stringContaining(`${A} answered.`),
  });
});
