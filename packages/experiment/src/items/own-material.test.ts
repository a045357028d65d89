import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { conversationOf } from "./conversation";
import { faultAt } from "./item";
import { readItems } from "./read-items";
import { toolsOf } from "./tools";

const FOLDER = fileURLToPath(new URL("../../../../../shared/data/own-material/", import.meta.url));
const textOf = (name: string): string => readFileSync(FOLDER + name, "utf8");
const linesOf = (name: string): string[] => textOf(name).trimEnd().split("\n");

describe.skipIf(!existsSync(FOLDER))("researchers' own files (skipped without ../shared)", () => {
  it("gives back an agent's logs and tools unchanged", async () => {
    const { items } = await readItems(`${FOLDER}airline.jsonl`, "airline.jsonl", ["traj"]);
    expect(items.map((item) => conversationOf(item, "traj", faultAt("here")))).toStrictEqual(
      linesOf("airline.jsonl").map((line) => ({ messages: JSON.parse(line).traj, stop: null, leftOut: [] })),
    );
    const tools = JSON.parse(textOf("airline-tools.json"));
    expect(toolsOf(tools, faultAt("here"))).toStrictEqual(tools);
  });

  it("reads minimal pairs", async () => {
    const { items } = await readItems(`${FOLDER}habitual-be.tsv`, "habitual-be.tsv", ["aae", "sae"]);
    expect(items.map(({ verb, aae, sae }) => [verb, aae, sae].join("\t"))).toEqual(linesOf("habitual-be.tsv").slice(1));
  });
});
