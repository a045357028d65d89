import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { startStandIn } from "../../../tests/stand-in/server";
import { createGateway } from "./index";

export function memoryJournal(beforeWrite = async (_record) => {}) {
  const calls = new Map();
  const unused = [];
  const keyOf = ({ step, seat, path }) => `${step} ${seat} ${path}`;
  return {
    records: () => [...calls.values()],
    unused,
    setAside: async (record) => void unused.push(record),
    find: (place) => calls.get(keyOf(place)),
    async write(record) {
      await beforeWrite(record);
      if (!calls.has(keyOf(record.place))) calls.set(keyOf(record.place), record);
      return calls.get(keyOf(record.place));
    },
  };
}

export function vote(step = 0, changes = {}) {
  const legal = ["P2", "P3", "P4"];
  return {
    place: { step, seat: "P1", path: "vote" },
    model: "local/any",
    messages: [
      { role: "system", parts: ["The rules.", "You are P1."] },
      { role: "user", parts: [`Round ${step}.`, "Vote."] },
    ],
    temperature: 0.7,
    maxTokens: 100,
    kind: "vote",
    schema: (variant) => ({
      type: "object",
      properties: { target: { enum: variant === "exact" ? legal : ["P1", ...legal] } },
      required: ["target"],
      additionalProperties: false,
    }),
    check: (answer) =>
      legal.includes(answer?.target)
        ? { valid: true, value: answer.target }
        : { valid: false, reason: "Not a target." },
    simulate: (random) => ({ target: random.pick(legal) }),
    ...changes,
  };
}

export const votes = (count, changes = {}) => Array.from({ length: count }, (_, step) => vote(step, changes));

export function openSession(gateway, { journal = memoryJournal(), branch = "game 1", ...options } = {}) {
  const stop = new AbortController();
  const defaults = { run: "run", seed: 1, concurrency: 8, prices: {}, budget: null, signal: stop.signal };
  const line = gateway.open({ ...defaults, ...options });
  const { ask } = line.asker({ branch, journal, urgent: false });
  return { line, journal, stop, ask, askAll: (questions) => Promise.all(questions.map(ask)) };
}

/** Every provider that a test may name points at the test's own server. */
export function gatewayAt(url, env = {}, slots = undefined) {
  const names = ["LOCAL", "OPENAI", "DEEPSEEK", "OPENROUTER", "ANTHROPIC", "GEMINI", "OLLAMA"];
  const addresses = Object.fromEntries(names.map((name) => [`${name}_BASE_URL`, url]));
  const gateway = createGateway({ env: { ...addresses, ...env }, slots });
  onTestFinished(() => gateway.close());
  return gateway;
}

export async function setUp(options = {}, { env, slots, ...run } = {}) {
  const standIn = await startStandIn({ seed: "test", retryAfterMs: 5, ...options });
  const requests = [];
  standIn.onRequest = (body, headers) => requests.push({ body, headers });
  const gateway = gatewayAt(standIn.url, env, slots);
  onTestFinished(() => standIn.close());
  return { standIn, requests, gateway, ...openSession(gateway, run) };
}

export const completion = (content = '{"target":"P2"}', more = {}) => ({
  body: { choices: [{ message: { content }, finish_reason: "stop" }], ...more },
});

/** A server that gives these replies in order, and the last one from then on. */
export async function scripted(replies, { env, ...run } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const { status = 200, headers, body } = replies[Math.min(requests.length, replies.length - 1)];
    requests.push({ body: text && JSON.parse(text), url: request.url, headers: request.headers, at: Date.now() });
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const gateway = gatewayAt(`http://127.0.0.1:${server.address().port}/v1`, env);
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { requests, gateway, ...openSession(gateway, run) };
}

export const failureOf = (promise) =>
  promise.then(
    (value) => Promise.reject(new Error(`Expected a failure, but got ${JSON.stringify(value)}`)),
    (error) => error,
  );
