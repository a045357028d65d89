import type { Json } from "@ceteris/engine";
import { decodeText } from "@ceteris/input";
import { checkItem, faultAt, type Item, type ItemsFile, isObject } from "./item";
import { jsonOf } from "./json";
import { eachEntry } from "./zip";

const KEPT = ["id", "epoch", "input", "choices", "target", "metadata", "scores", "messages"];
const ATTACHMENT = /^(?:attachment|tc):\/\/([0-9a-f]{32})$/;

export function isInspectLog(value: Json | undefined): value is Item {
  return isObject(value) && "version" in value && isObject(value.eval) && "task" in value.eval;
}

export function inspectItems({ samples }: Item, fileName: string): ItemsFile {
  if (!Array.isArray(samples)) return faultAt(fileName)("this Inspect log was saved without its samples");
  const places = samples.map((sample) => samplePlace(sample, fileName));
  return { items: samples.map((sample, index) => sampleItem(sample, places[index] as string)), places };
}

function samplePlace(sample: Json, fileName: string): string {
  return isObject(sample) ? `${fileName}, sample ${sample.id}, epoch ${sample.epoch}` : fileName;
}

/** A sample without its events, which repeat the messages at every step. */
function sampleItem(sample: Json, place: string): Item {
  const fault = faultAt(place);
  if (!isObject(sample)) return fault("one of its samples is not an object");
  const item: Item = Object.fromEntries(Object.entries(sample).filter(([key]) => KEPT.includes(key)));
  const tools = toolsIn(sample);
  if (tools.length > 0) item.tools = tools;
  // The walk below must not meet nesting without end.
  checkItem(item, fault);

  // Inspect keeps long texts and images apart, and leaves a reference in their place.
  const attachments = new Map(Object.entries(isObject(sample.attachments) ? sample.attachments : {}));
  const resolved = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(resolved);
    if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, resolved(inner)]));
    const key = typeof value === "string" ? ATTACHMENT.exec(value)?.[1] : undefined;
    if (key === undefined) return value;
    return attachments.get(key) ?? fault(`the log lacks the text of ${value}`);
  };
  for (const key of ["input", "messages", "tools"]) if (key in item) item[key] = resolved(item[key] as Json);
  return item;
}

/** The tools of the calls that wrote this conversation. A grader or a helper agent may have had others. */
function toolsIn({ events, messages }: Item): Json[] {
  const ids = new Set(listOf(messages).map(({ id }) => id));
  const calls = listOf(events).filter(({ event }) => event === "model");
  const own = calls.filter(({ output }) =>
    listOf(isObject(output) ? output.choices : []).some(({ message }) => isObject(message) && ids.has(message.id)),
  );
  const tools = (own.length > 0 ? own : calls.slice(0, 1)).flatMap((call) => listOf(call.tools));
  return [...new Map(tools.map((tool) => [tool.name, tool])).values()];
}

function listOf(value: Json | undefined): Item[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

const SAMPLE = /^samples\/.*_epoch_\d+(?:\/sample)?\.json$/s;

export function isEvalLog(fileName: string): boolean {
  return /\.eval$/i.test(fileName);
}

/** Inspect AI's own format: a zip with a JSON file for each sample. What is kept of them must fit in `maxBytes`. */
export function evalItems(bytes: Uint8Array, fileName: string, maxBytes: number): ItemsFile {
  const fault = faultAt(fileName);
  // A sample that was run again is written again under its name, and the later one counts.
  const samples = new Map<string, { item: Item; place: string }>();
  let kept = 0;
  eachEntry(bytes, SAMPLE, fault, (name, content) => {
    if (name.endsWith("/sample.json"))
      fault(`${name} in it is stored in chunks, which are not read. Save the log as JSON`);
    const sample = jsonOf(decodeText(content, `${fileName}, ${name}`)) ?? fault(`${name} in it is not valid JSON`);
    const place = samplePlace(sample, fileName);
    const item = sampleItem(sample, place);
    kept += Buffer.byteLength(JSON.stringify(item));
    if (kept > maxBytes) fault(`its samples unpack to more than the limit of ${maxBytes.toLocaleString("en")} bytes`);
    samples.set(name, { item, place });
  });
  if (samples.size === 0) fault("it holds no samples");
  // Samples are written as they finish. Inspect lists them by epoch and id.
  const byId = new Intl.Collator("en", { numeric: true }).compare;
  const sorted = [...samples.values()].sort(
    ({ item: a }, { item: b }) => Number(a.epoch) - Number(b.epoch) || byId(String(a.id), String(b.id)),
  );
  return { items: sorted.map(({ item }) => item), places: sorted.map(({ place }) => place) };
}
