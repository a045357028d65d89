import { InputError } from "@ceteris/input";
import { describe, expect, it } from "vitest";
import { fieldOf } from "./item";
import { parseItems } from "./read-items";

const read = (name: string, text: string, wanted: string[] = []) => parseItems(Buffer.from(text), name, wanted);
const messages = [
  { role: "user", content: "Hi" },
  { role: "assistant", content: "Hello" },
];
const chat = JSON.stringify(messages);

describe("items in JSON", () => {
  it.each([
    ["a.jsonl", '\uFEFF{"a":1}\r\n\r\n{"a":2}\r\n', "line 3"],
    ["a.json", '{"a":1}\n{"a":2}', "line 2"],
    ["a.json", '[{"a":1},\n{"a":2}]', "row 2"],
    ["a.jsonl", '[{"a":1},{"a":2}]', "row 2"],
    ["a.txt", '[{"a":1},{"a":2}]', "row 2"],
    ["a.json", '{"name":"x","tags":["t"],"data":[{"a":1},{"a":2}]}', "row 2"],
  ])("reads %s holding %j", (name, text, place) => {
    const { items, places } = read(name, text);
    expect(items).toEqual([{ a: 1 }, { a: 2 }]);
    expect(places[1]).toBe(`${name}, ${place}`);
  });

  it("makes an item of each bare list of messages", () => {
    expect(read("a.json", chat).items).toEqual([{ messages }]);
    expect(read("a.jsonl", messages.map((message) => JSON.stringify(message)).join("\n")).items).toEqual([
      { messages },
    ]);
    expect(read("a.jsonl", `${chat}\n${chat}`).items).toEqual([{ messages }, { messages }]);
    expect(read("a.json", `[${chat},${chat}]`).items).toEqual([{ messages }, { messages }]);
  });

  it("takes messages as items when the scene uses their fields", () => {
    expect(read("a.json", chat, ["content"]).items).toEqual(messages);
  });

  it("takes one request as one item", () => {
    const request = { system: "Be brief.", messages, tools: [{ name: "add" }] };
    expect(read("a.json", JSON.stringify(request)).items).toEqual([request]);
  });

  it("gives every item the system prompt and tools that stand beside the list", () => {
    const shared = { system: "Be brief.", tools: [{ name: "add" }] };
    const text = JSON.stringify({ ...shared, logs: [{ messages }, { messages, system: "Own" }] });
    expect(read("a.json", text).items).toEqual([
      { ...shared, messages },
      { ...shared, messages, system: "Own" },
    ]);
  });

  it("chooses among lists by the fields that are wanted", () => {
    expect(read("a.json", '{"authors":[{"name":"x"}],"data":[{"a":1}]}', ["a"]).items).toEqual([{ a: 1 }]);
  });

  it("reads Python's NaN as missing, and keeps every digit of a long id", () => {
    expect(
      read("a.jsonl", '{"a":NaN,"b":"NaN \\" NaN","id":1234567890123456789,"c":0.12345678901234568}').items,
    ).toEqual([{ a: null, b: 'NaN " NaN', id: "1234567890123456789", c: 0.12345678901234568 }]);
  });

  it.each([
    ["a.jsonl", '{"a":1}\n{"a":2,}', "a.jsonl, line 2: this is not valid JSON. Property name expected at character 8."],
    ["a.json", '[\n{"a":1}\n{"a":2}\n]', "a.json, line 3: this is not valid JSON. Comma expected"],
    ["a.json", '[{"a":1},"b"]', "a.json, row 2: an item must have named fields"],
    ["a.json", '{"train":[{"a":1}],"test":[{"a":2}]}', "several lists that could be the items: train, test"],
    ["a.json", '{"a":{"0":1,"1":2}}', 'orient="records"'],
    ["a.json", "[]", "a.json has no items"],
    ["a.jsonl", '{"a":1}\n{"a":["\\u0000"]}', 'a.jsonl, line 2: the field "a" holds a NUL'],
    ["a.json", '[{"a":{"\\ud83d":1}}]', 'a.json, row 1: the field "a" holds half a surrogate pair'],
  ])("refuses %s holding %j", (name, text, cause) => {
    expect(() => read(name, text)).toThrow(InputError);
    expect(() => read(name, text)).toThrow(cause);
  });

  it("refuses nesting without end, closed or not", () => {
    const nested = (levels: number): string => `{"a":${"[".repeat(levels)}${"]".repeat(levels)}}`;
    expect(read("a.jsonl", nested(64)).items).toHaveLength(1);
    expect(() => read("a.jsonl", nested(100_000))).toThrow('line 1: the field "a" nests more than 64 levels deep');
    expect(() => read("a.json", "[".repeat(100_000))).toThrow("line 1: this is not valid JSON");
  });
});

describe("an item's field", () => {
  const item = {
    "Unsure answer": "a",
    text: "b",
    Text: "c",
    "x.y": "d",
    x: { y: "e" },
    metadata: { Topic: null },
    list: ["f"],
  };

  it.each([
    ["unsure_answer", "a"],
    ["Text", "c"],
    ["x.y", "d"],
    ["metadata.topic", null],
    ["list.0", "f"],
    ["list.length", undefined],
    ["text.length", undefined],
    ["constructor", undefined],
    ["metadata.__proto__", undefined],
  ])("%s is %s", (name, value) => {
    expect(fieldOf(item, name)).toBe(value);
  });
});
