import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { conversationOf } from "./conversation";
import { faultAt } from "./item";
import { parseItems } from "./read-items";

const HASH = "0123456789abcdef".repeat(2);
const add = { name: "add", description: "Adds.", parameters: { type: "object" } };
const modelEvent = (id: string, tools: object[]) => ({
  event: "model",
  tools,
  output: { choices: [{ message: { id } }] },
});
const sample = (id: number, epoch = 1) => ({
  id,
  epoch,
  target: "3",
  metadata: { topic: "sums" },
  messages: [
    { id: "m1", role: "user", content: `attachment://${HASH}`, source: "input" },
    {
      id: "m2",
      role: "assistant",
      content: [
        { type: "reasoning", reasoning: "Hm." },
        { type: "text", text: "Adding." },
      ],
      tool_calls: [{ id: "c1", function: "add", arguments: { x: 0 }, type: "function" }],
    },
    {
      id: "m3",
      role: "tool",
      content: "",
      tool_call_id: "c1",
      function: "add",
      error: { type: "unknown", message: "no zeros" },
    },
  ],
  events: [modelEvent("grader", [{ name: "grade" }]), modelEvent("m2", [{ ...add, options: {} }])],
  attachments: { [HASH]: "A long question" },
});
const bytesOf = (value: unknown): Uint8Array => Buffer.from(JSON.stringify(value));
const jsonLog = (samples?: object[]) => parseItems(bytesOf({ version: 2, eval: { task: "t" }, samples }), "a.json", []);
const zipOf = (samples: ReturnType<typeof sample>[]): Uint8Array =>
  zipSync({
    "header.json": bytesOf({}),
    ...Object.fromEntries(samples.map((each) => [`samples/${each.id}_epoch_${each.epoch}.json`, bytesOf(each)])),
  });

describe("an Inspect log", () => {
  it("gives samples with their attachments and the agent's tools, and without events", () => {
    const { items, places } = jsonLog([sample(1)]);
    expect(places).toEqual(["a.json, sample 1, epoch 1"]);
    expect(Object.keys(items[0])).toEqual(["id", "epoch", "target", "metadata", "messages", "tools"]);
    expect(conversationOf(items[0], "messages", faultAt("here"))).toEqual({
      messages: [
        { role: "user", content: "A long question" },
        {
          role: "assistant",
          content: "Adding.",
          tool_calls: [{ id: "c1", type: "function", function: { name: "add", arguments: '{"x":0}' } }],
        },
        { role: "tool", content: "Error: no zeros", tool_call_id: "c1" },
      ],
      tools: [{ type: "function", function: add }],
      stop: null,
      leftOut: ["the model's earlier reasoning"],
    });
  });

  it("gives the same items from a zip, in order of epoch and id", () => {
    const zip = zipOf([sample(1, 2), sample(10), sample(2)]);
    expect(parseItems(zip, "a.eval", []).items).toEqual(jsonLog([sample(2), sample(10), sample(1, 2)]).items);
  });

  it("reads thousands of samples", () => {
    const zip = zipOf(Array.from({ length: 3000 }, (_, id) => sample(id)));
    expect(parseItems(zip, "a.eval", []).items).toHaveLength(3000);
  }, 30_000);

  it("reads entries that are packed with Zstandard", () => {
    const zip =
      "UEsDBBQAAABdAANfnV3o0rBLLQAAAIIAAAAWAAAAc2FtcGxlcy8xX2Vwb2NoXzEuanNvbii1L/0AWCUBANh7ImlkIjoxLCJlcG9jaHRhcmdldCI6ImhhIn0CAJ8br21RAlBLAQIUAxQAAABdAANfnV3o0rBLLQAAAIIAAAAWAAAAAAAAAAAAAACAAQAAAABzYW1wbGVzLzFfZXBvY2hfMS5qc29uUEsFBgAAAAABAAEARAAAAGEAAAAAAA==";
    expect(parseItems(Buffer.from(zip, "base64"), "a.eval", []).items).toEqual([
      { id: 1, epoch: 1, target: "ha".repeat(50) },
    ]);
  });

  it("is refused if part of it is missing or can't be read", () => {
    const read = (bytes: Uint8Array) => () => parseItems(bytes, "a.eval", []);
    expect(() => jsonLog()).toThrow("a.json: this Inspect log was saved without its samples.");
    expect(() => jsonLog([{ ...sample(1), attachments: {} }])).toThrow("sample 1, epoch 1: the log lacks the text of");
    expect(read(zipOf([sample(1)]).subarray(0, 200))).toThrow("a.eval: it is not a whole zip archive");
    expect(read(zipOf([]))).toThrow("a.eval: it holds no samples.");
    expect(read(zipSync({ "samples/1_epoch_1.json": Buffer.from("{") }))).toThrow("in it is not valid JSON");
    expect(read(zipSync({ "samples/1_epoch_1/sample.json": bytesOf({}) }))).toThrow("stored in chunks");
  });
});
