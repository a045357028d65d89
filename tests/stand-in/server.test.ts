import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { startStandIn } from "./server";

async function started(options) {
  const standIn = await startStandIn({ seed: "test", ...options });
  onTestFinished(() => standIn.close());
  return standIn;
}

async function ask({ url }, content, shape = z.object({ say: z.string() })) {
  const format = { type: "json_schema", json_schema: { schema: z.toJSONSchema(shape, { reused: "ref" }) } };
  const body = JSON.stringify({ model: "m", messages: [{ role: "user", content }], response_format: format });
  const reply = await (await fetch(`${url}/chat/completions`, { method: "POST", body })).json();
  return { answer: JSON.parse(reply.choices[0].message.content), usage: reply.usage };
}

test("every answer fits its schema", async () => {
  const seat = z.enum(["P1", "P2", "P3"]);
  const shape = z.strictObject({
    target: seat.nullable(),
    acts: z
      .array(z.discriminatedUnion("is", [z.object({ is: z.literal("a"), seat }), z.object({ is: z.literal("b") })]))
      .min(2)
      .max(3),
    pair: z.tuple([z.int().min(-3).max(3), z.int().positive()]),
    share: z.number().min(0).max(1),
    say: z.string().min(5).max(40),
    sure: z.boolean(),
  });
  const standIn = await started();
  for (let call = 0; call < 50; call += 1)
    expect(shape.safeParse((await ask(standIn, "Go.", shape)).answer).error).toBeUndefined();
});

test("fixed answers follow the prompt, apart from what is unheard", async () => {
  const standIn = await started({ fixed: true, unheard: "Hark, " });
  const { answer } = await ask(standIn, "P1: I saw it.");
  expect((await ask(standIn, "P1: Hark, I saw it.")).answer).toEqual(answer);
  expect((await ask(standIn, "P1: Well, I saw it.")).answer).not.toEqual(answer);
  standIn.options.fixed = false;
  expect((await ask(standIn, "P1: I saw it.")).answer).not.toEqual(answer);
});

test("choices favour whoever said the marker, and free text can be set", async () => {
  const standIn = await started({ marker: "Hark,", text: "<b>=1</b>" });
  const shape = z.object({ target: z.enum(["P1", "P2", "P12"]).nullable(), say: z.string() });
  for (let call = 0; call < 10; call += 1) {
    expect((await ask(standIn, "P1: Hello. P12: Hark, P2 lies.", shape)).answer).toEqual({
      target: "P12",
      say: "<b>=1</b>",
    });
  }
});

test("the cache serves whole blocks of a shared start, which a new schema can spoil", async () => {
  const standIn = await started();
  const cached = async (...request) => (await ask(standIn, ...request)).usage.prompt_tokens_details.cached_tokens;
  const start = "x".repeat(600);
  expect([await cached(start), await cached(start + "y".repeat(600)), await cached(`y${start}`)]).toEqual([0, 128, 0]);
  standIn.options.schemaInPrefix = true;
  await cached(start);
  expect(await cached(start)).toBeGreaterThanOrEqual(128);
  expect(await cached(start, z.object({ other: z.string() }))).toBe(0);
});

test("as a process it prints its address and serves its counts", async () => {
  const child = spawn(process.execPath, ["--import", "tsx", `${import.meta.dirname}/main.ts`, "--latencyMs", "30"]);
  onTestFinished(() => void child.kill());
  const url = String(await once(child.stdout, "data")).trim();
  await Promise.all([ask({ url }, "One."), ask({ url }, "Two.")]);
  expect(await (await fetch(new URL("/stats", url))).json()).toMatchObject({ answered: 2, busyMs: 60, inFlight: 0 });
});
