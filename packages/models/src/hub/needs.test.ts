import { expect, test } from "vitest";
import { failureOf } from "../gateway.fixture";
import { checkModel, hubNeeds, listProviders, priceOf } from "../index";
import { FILES, hubWith } from "./hub.fixture";
import { planFor } from "./requirements";

const MODEL = "hf/org/small";

test("the download is the settings and one set of weights, and only the config is fetched to find that out", async () => {
  const others = { "pytorch_model.bin": 9000, "modeling.py": 70, "training_args.bin": 5, "README.md": 3 };
  const { env, hub } = await hubWith({ "org/small": { files: { ...FILES, ...others } } });
  expect(await hubNeeds([MODEL, "sim/fair", MODEL], env)).toMatchObject({
    downloadBytes: 1026,
    memoryBytes: 1e9 + 2000,
  });
  expect(hub.fetched).toEqual(["config.json"]);
  expect((await hubNeeds([MODEL], { ...env, CETERIS_PRECISION: "bfloat16" })).memoryBytes).toBe(1e9 + 1000);
  expect(await hubNeeds(["sim/fair"], env)).toBeNull();
});

test("what the cache holds is not downloaded again, and keeps its commit", async () => {
  const { env, cache } = await hubWith({ "org/small": { files: FILES } });
  const { "chat_template.jinja": _, ...held } = FILES;
  cache("org/small", held);
  const { missing, revision } = await planFor(MODEL, env);
  expect(missing).toEqual([{ path: "chat_template.jinja", size: 4, weights: false }]);
  expect(revision).toMatch(/^\w{40}$/);
});

test("with no hub a cached model runs, unless a shard is missing", async () => {
  const { env, cache, hub } = await hubWith({});
  const { "model.safetensors": _, ...settings } = FILES;
  cache("org/small", FILES);
  cache("org/half", { ...settings, "model-00001-of-00002.safetensors": "w" });
  hub.close();
  expect((await hubNeeds([MODEL], env)).downloadBytes).toBe(0);
  expect((await hubNeeds([MODEL], { ...env, HF_HUB_OFFLINE: "1" })).downloadBytes).toBe(0);
  await expect(hubNeeds(["hf/org/half"], env)).rejects.toThrow("can't be reached");
});

test.each([
  ["hf/org/unknown", {}, "no such model"],
  ["hf/org/gated", {}, "It is gated"],
  ["hf/org/gated", { HF_TOKEN: "another" }, "It is gated"],
  ["hf/org/gguf", {}, "needs llama.cpp"],
  ["hf/org/huge", {}, "needs about 2000001.0 GB of memory"],
  [MODEL, { HF_HUB_OFFLINE: "1" }, "HF_HUB_OFFLINE is set"],
  [MODEL, { HF_ENDPOINT: "nowhere" }, "HF_ENDPOINT must be"],
  [MODEL, { HF_TOKEN: "two words" }, "HF_TOKEN holds a space"],
  [MODEL, { CETERIS_PRECISION: "int4" }, "CETERIS_PRECISION must be"],
])("%s with %o is refused with the cause", async (model, settings, words) => {
  const { env } = await hubWith({
    "org/small": { files: FILES },
    "org/gated": { files: FILES, token: "right" },
    "org/gguf": { files: { "model.gguf": 10 } },
    "org/huge": { files: { ...FILES, "model.safetensors": 1e15 } },
  });
  const error = await failureOf(hubNeeds([model], { ...env, ...settings }));
  expect(error).toMatchObject({ code: "bad_input", message: expect.stringContaining(words) });
});

test("a token opens a gated model", async () => {
  const { env } = await hubWith({ "org/small": { files: FILES, token: "right" } });
  expect((await hubNeeds([MODEL], { ...env, HF_TOKEN: "right" })).downloadBytes).toBe(1026);
});

test("two models must fit together", async () => {
  const huge = { files: { ...FILES, "model.safetensors": 1e15 } };
  const { env } = await hubWith({ "org/a": huge, "org/b": huge });
  await expect(hubNeeds(["hf/org/a", "hf/org/b"], env)).rejects.toThrow("together need about 4000002.0 GB");
});

test("it is free, needs no settings, and is named by owner and name", () => {
  expect(priceOf(MODEL)).toEqual({ input: 0, output: 0 });
  expect(listProviders({}).find(({ name }) => name === "hf").ready).toBe(true);
  for (const name of ["hf/gpt2", "hf/../up", "hf/a/b/c"]) expect(() => checkModel(name, {})).toThrow("hf/ORG/NAME");
  expect(() => checkModel(MODEL, { HF_BASE_URL: "http://127.0.0.1:1" })).toThrow("another name");
});
