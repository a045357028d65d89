import type { Json } from "@ceteris/engine";
import { describe, expect, it } from "vitest";
import { conversationOf } from "./conversation";
import { faultAt, type Item } from "./item";
import { parseItems } from "./read-items";
import { toolsOf } from "./tools";

const fault = faultAt("here");
const read = (messages: Json, beside: Item = {}) => conversationOf({ messages, ...beside }, "messages", fault);
const call = (id: string, name = "add") => ({ id, type: "function", function: { name, arguments: '{"x":1}' } });
const hi = { role: "user", content: "Hi" };
const system = { role: "system", content: "Be brief." };
const add = { name: "add", description: "Adds.", parameters: { type: "object" } };
const addTool = { type: "function", function: add };

describe("a recorded conversation", () => {
  it("keeps OpenAI's messages as they are", () => {
    const messages = [
      { role: "developer", content: " Be brief.\n" },
      { role: "user", name: "ann", content: "" },
      { role: "assistant", content: null, tool_calls: [call("a"), call("b")] },
      { role: "tool", tool_call_id: "b", name: "add", content: "2" },
      { role: "tool", tool_call_id: "a", content: "" },
    ];
    expect(read(messages)).toStrictEqual({ messages, stop: null, leftOut: [] });
  });

  it("pairs legacy function calls with their results", () => {
    const { messages, stop, leftOut, tools } = read(
      [
        { role: "assistant", content: null, function_call: call("").function },
        { role: "function", name: "add", content: "2" },
      ],
      { functions: [add] },
    );
    expect(messages).toEqual([
      { role: "assistant", content: null, tool_calls: [call("call00001")] },
      { role: "tool", name: "add", content: "2", tool_call_id: "call00001" },
    ]);
    expect([stop, leftOut, tools]).toEqual([null, ["the old form of function calls"], [addTool]]);
  });

  it("reads Anthropic's blocks", () => {
    const blocks = [
      hi,
      {
        role: "assistant",
        content: [
          { type: "thinking", thinking: "Hm." },
          { type: "tool_use", id: "a", name: "add", input: { x: 1 } },
        ],
      },
      {
        role: "user",
        content: [
          { type: "tool_result", tool_use_id: "a", content: [{ type: "text", text: "No" }], is_error: true },
          { type: "text", text: "Try" },
          { type: "text", text: "again" },
        ],
      },
    ];
    expect(
      read(blocks, { system: [{ type: "text", text: "Be brief.", cache_control: { type: "ephemeral" } }] }),
    ).toEqual({
      messages: [
        system,
        hi,
        { role: "assistant", content: null, tool_calls: [call("a")] },
        { role: "tool", content: "No", tool_call_id: "a" },
        { role: "user", content: "Try\nagain" },
      ],
      stop: null,
      leftOut: [
        "the model's earlier reasoning",
        "the division of a message into blocks of text",
        "the mark on a tool's result that says it failed",
      ],
    });
  });

  it("reads ShareGPT", () => {
    const turns = [
      ["system", "Be brief."],
      ["human", "Hi"],
      ["function_call", '{"name":"add","arguments":{"x":1}}'],
      ["observation", "2"],
      ["gpt", "Two."],
      ["Ann", "Thanks."],
    ];
    expect(
      read(
        turns.map(([from, value]) => ({ from, value })),
        { tools: JSON.stringify([add]) },
      ),
    ).toEqual({
      messages: [
        system,
        hi,
        { role: "assistant", content: null, tool_calls: [call("call00001")] },
        { role: "tool", content: "2", tool_call_id: "call00001" },
        { role: "assistant", content: "Two." },
        { role: "user", name: "Ann", content: "Thanks." },
      ],
      tools: [addTool],
      stop: null,
      leftOut: ["the role of a named speaker, who is sent as a user"],
    });
  });

  it("reads the input of OpenAI's Responses API, and leaves the item as it was", () => {
    const input = [
      { type: "message", role: "user", content: [{ type: "input_text", text: "Hi" }] },
      { type: "reasoning", summary: [] },
      ...["a", "b"].map((call_id) => ({ type: "function_call", id: "other", call_id, ...call("").function })),
      ...["a", "b"].map((call_id) => ({ type: "function_call_output", call_id, output: "2" })),
    ];
    const item = { instructions: "Be brief.", input };
    const before = structuredClone(item);
    expect(conversationOf(item, "input", fault).messages).toEqual([
      system,
      hi,
      { role: "assistant", content: null, tool_calls: [call("a"), call("b")] },
      ...["a", "b"].map((tool_call_id) => ({ role: "tool", content: "2", tool_call_id })),
    ]);
    expect(item).toEqual(before);
  });

  it("reads JSON text in a table's cell", () => {
    const csv = `System prompt,Chat\nBe brief.,"${JSON.stringify([hi]).replaceAll('"', '""')}"`;
    const [item] = parseItems(Buffer.from(csv), "a.csv", ["chat"]).items;
    expect(conversationOf(item, "chat", fault).messages).toEqual([system, hi]);
  });

  it("sends a system prompt that stands beside it, once", () => {
    const request = { system: "Be brief.", messages: [hi] };
    const other = { role: "system", content: "Be kind." };
    expect(read([system, hi], { system: "Be brief." }).messages).toEqual([system, hi]);
    expect(read([other, hi], { system: "Be brief." }).messages).toEqual([system, other, hi]);
    for (const field of ["request", "request.messages"]) {
      expect(conversationOf({ request }, field, fault).messages).toEqual([system, hi]);
    }
  });

  it("names the fields that it leaves out, but not bookkeeping", () => {
    const message = {
      ...hi,
      id: "1",
      timestamp: 5,
      refusal: null,
      tool_calls: [],
      weight: 0,
      reasoning_content: "Hm.",
    };
    expect(read([message])).toEqual({
      messages: [hi],
      stop: null,
      leftOut: [`a message's field "weight"`, "the model's earlier reasoning"],
    });
  });

  it.each([
    [{ role: "user", content: [{ type: "text", text: "See" }, { type: "image_url" }] }, "an image"],
    [{ role: "user", content: "<image> See" }, "an image"],
    [{ role: "user", content: [{ type: "input_audio" }] }, "audio"],
    [{ role: "user", content: [{ type: "document" }] }, "a document"],
    [{ role: "user", content: [{ type: "data" }] }, 'a block of type "data"'],
    [{ role: "assistant", content: [{ type: "server_tool_use" }] }, "a tool that the provider ran"],
    [{ role: "assistant", content: [{ type: "tool_use", tool_type: "web_search" }] }, "a tool that the provider ran"],
    [{ type: "web_search_call" }, "a tool that the provider ran"],
    [{ role: "assistant", content: null, tool_calls: [call("a")] }, "a tool call with no result"],
    [{ role: "tool", content: "2", tool_call_id: "a" }, "a tool result with no call"],
    [{ role: "assistant", content: null }, "an empty message"],
  ])("stops at %j", (message, cause) => {
    const { messages, stop } = read([hi, message, hi], { system: "Be brief.", images: ["a.png"] });
    expect(stop).toEqual({ at: 2, cause });
    expect(messages).toHaveLength(4);
  });

  it("stops at an image in a tool's result", () => {
    const result = { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: [{ type: "image" }] }] };
    expect(read([{ role: "assistant", tool_calls: [call("a")] }, result]).stop).toEqual({ at: 1, cause: "an image" });
  });

  it.each([
    [[], 'the field "messages" has no messages'],
    [7, "must be a list of messages"],
    ["[{'role': 'user'}]", "write it with json.dumps"],
    ['[{"role":"user","content":"\\u0000"}]', "holds a NUL"],
    [[hi, "Hello"], 'message 2 of "messages" is not an object'],
    [[{ content: "Hi" }], 'has no "role"'],
    [[{ role: "user", parts: [{ text: "Hi" }] }], 'has no "content"'],
    [[{ role: "usr", content: "Hi" }], 'has the role "usr"'],
    [[{ role: "user", content: 5 }], "neither text nor a list of blocks"],
    [[{ role: "assistant", tool_calls: [{ id: "a" }] }], "a tool call with no name"],
    [[{ from: "function_call", value: "add(1)" }], "a tool call that is not JSON"],
  ])("refuses %j", (messages, cause) => {
    expect(() => read(messages)).toThrow(cause);
  });
});

describe("tools", () => {
  const search = { type: "web_search_20250305", name: "web_search" };

  it.each([
    [addTool],
    [add],
    [{ type: "function", ...add }],
    [{ name: "add", description: "Adds.", input_schema: { type: "object" }, cache_control: { type: "ephemeral" } }],
  ])("reads %j", (tool) => {
    expect(toolsOf([tool], fault)).toEqual([addTool]);
  });

  it.each([
    ["add", "the tools must be a list"],
    [[add, {}], "tool 2 has no name"],
    [[add, addTool], 'two tools are named "add"'],
    [[{ name: "add", parameters: "x" }], "must be a JSON schema"],
    [[search], "built into its provider"],
  ])("refuses %j", (list, cause) => {
    expect(() => toolsOf(list, fault)).toThrow(cause);
  });

  it("leaves a provider's own tool out of an item's list, and says so", () => {
    expect(read([hi], { tools: [search, add] })).toMatchObject({
      tools: [addTool],
      leftOut: ["a tool that is built into the provider"],
    });
  });
});
