import { InputError, type Locate, nowhere, quote, refuse, suggest } from "@ceteris/input";
import { getOrInsert } from "../collections";
import { listed } from "../design/nouns";
import { conversationOf } from "../items/conversation";
import { checkItem, type Fault, fieldOf, type Item } from "../items/item";
import { toolsOf } from "../items/tools";
import { clustersOf } from "./clusters";
import type { Scene } from "./schema";
import { treatedIn } from "./script";
import { neededFields, type Treatments, textOf } from "./template";

/** How many items a note names before it counts the rest. */
const NAMED = 5;

function faultIn(index: number, locate: Locate = nowhere): Fault {
  return (cause) => {
    const path = ["scene", "items", index];
    const source = locate(path);
    const message = `${source || "scene.items"} (item ${index + 1}): ${cause}`;
    throw new InputError(message, source ? undefined : { path, problem: cause });
  };
}

function checkFields(item: Item, fields: readonly string[], fault: Fault): void {
  for (const name of fields) {
    if (fieldOf(item, name) === undefined) fault(`it has no field ${quote(name)}. ${suggest(name, Object.keys(item))}`);
    if (textOf(item, name).trim() === "") fault(`the field ${quote(name)} is empty.`);
  }
}

function toolNames(tools: readonly unknown[]): string[] {
  return tools.map((tool) => (tool as { function: { name: string } }).function.name);
}

function checkConversations(scene: Scene, count: number, locate: Locate): void {
  const shared = scene.tools && toolsOf(scene.tools, (cause) => refuse(locate, ["scene", "tools"], cause));
  const offered = new Set(toolNames(shared ?? []));
  let refuseAll: (() => never) | undefined;
  let replayable = false;
  for (const [index, item] of scene.items.entries()) {
    const fault: Fault = faultIn(index, locate);
    const conversation = conversationOf(item, scene.conversation as string, fault);
    const { messages, stop, tools = [] } = conversation;
    const [first] = treatedIn(conversation, scene);
    if (first === undefined) {
      const parties = [
        ...new Set(messages.flatMap(({ role, name }) => (name && role !== "tool" ? [role, name] : role))),
      ];
      fault(
        `${quote(scene.treat)} never speaks in this conversation. Those who do: ${parties.join(", ") || "nobody"}.`,
      );
    }
    if (!shared) for (const name of toolNames(tools)) offered.add(name);
    if (!stop || first < stop.at) replayable ||= index < count;
    else
      refuseAll ??= () =>
        fault(
          `message ${stop.at + 1} holds ${stop.cause}, which can't be replayed, and no other conversation can be either.`,
        );
  }
  if (!replayable) refuseAll?.();
  for (const [name, { tool }] of Object.entries(scene.ask)) {
    if (tool === undefined || offered.has(tool)) continue;
    const help = offered.size > 0 ? suggest(tool, [...offered]) : 'Give the tools that it had in "tools".';
    refuse(
      locate,
      ["scene", "ask", name, "tool"],
      `the agent has no tool ${quote(tool)}, so it could never call it. ${help}`,
    );
  }
}

/** Refuses, with its file and row, any item that the scene could not be played from. `count` of them are to be played. */
export function checkItems(scene: Scene, treatments: Treatments, count: number, locate: Locate): void {
  const fields = neededFields(scene, treatments);
  for (const [index, item] of scene.items.entries()) {
    const fault = faultIn(index, locate);
    checkItem(item, fault);
    checkFields(item, fields, fault);
  }
  if (scene.conversation) checkConversations(scene, count, locate);
}

function conversationNotes(scene: Scene, items: readonly Item[]): string[] {
  const found = new Map<string, number[]>();
  for (const [index, item] of items.entries()) {
    const conversation = conversationOf(item, scene.conversation as string, faultIn(index));
    const { stop, leftOut } = conversation;
    const isCut = stop && treatedIn(conversation, scene).some((at) => at >= stop.at);
    const notes = [
      ...leftOut.map((what) => `Not sent as it was recorded: ${what}`),
      ...(isCut ? [`Left out: each treated message at or after ${stop.cause}, which can't be replayed`] : []),
    ];
    for (const note of new Set(notes)) getOrInsert(found, note, () => []).push(index + 1);
  }
  return [...found].map(([note, numbers]) => `${note} (${listed("item", numbers, NAMED)}).`);
}

const noted = new WeakMap<Scene, { count: number; notes: string[] }>();

/** What the researcher should know of the first `count` items: what can't be replayed, and which are copies. */
export function itemNotes(scene: Scene, count: number, factors: Treatments["factors"]): string[] {
  const known = noted.get(scene);
  if (known?.count === count) return known.notes;
  const clusters = new Set(clustersOf(scene, factors).slice(0, count)).size;
  const unlabelled = new Set(clustersOf({ ...scene, cluster: undefined }, factors).slice(0, count)).size;
  const notes = [
    ...(scene.conversation ? conversationNotes(scene, scene.items.slice(0, count)) : []),
    ...(unlabelled < count
      ? [
          `${count - unlabelled} of the ${count} items repeat an earlier one, and share its cluster. There are ${clusters} clusters.`,
        ]
      : []),
  ];
  noted.set(scene, { count, notes });
  return notes;
}
