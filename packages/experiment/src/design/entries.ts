// A model may be written with its settings wherever one is named. Checking moves those to `entries`, and leaves names.

import { isDeepStrictEqual } from "node:util";
import { type Locate, nowhere, type Path, parseInput, quote, refuse } from "@ceteris/input";
import { entrySchema, type ModelEntry } from "@ceteris/models";

/** Where a study or a tournament names a model. A star is every key or index. */
const PLACES = [
  ...["player", "rewriter", "judge", "listeners.*", "seats.*", "roles.*"].map((part) => `models.${part}`),
  ...["arms", "arms.*.steps", "entrants"].flatMap((list) => [`${list}.*.refiner.model`, `${list}.*.refiner.measurer`]),
  "factors.*.*.listenerModel",
  "scene.agents.*.model",
  "entrants.*.model",
  "judge",
].map((place) => place.split("."));

const isFields = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

function replaced(
  value: unknown,
  [key, ...rest]: string[],
  path: Path,
  by: (old: unknown, path: Path) => unknown,
): unknown {
  if (key === undefined) return by(value, path);
  if (!isFields(value)) return value;
  if (Array.isArray(value))
    return key === "*" ? value.map((inner, index) => replaced(inner, rest, [...path, index], by)) : value;
  const fields = Object.entries(value).map(([name, inner]) => [
    name,
    key === "*" || key === name ? replaced(inner, rest, [...path, name], by) : inner,
  ]);
  return Object.fromEntries(fields);
}

/** The input with a name in each model's place, and its entries in order. Without any, it stays as it is. */
export function withEntryNames<Input>(input: Input, locate: Locate = nowhere): Input {
  if (!isFields(input) || !Array.isArray(input.entries ?? [])) return input;
  const entries = new Map<string, { entry: ModelEntry; path: Path; isListed: boolean }>();
  const named = new Set<unknown>();
  const plain = new Set<unknown>();
  const fault = (path: Path, cause: string): never => refuse(locate, path, cause);

  function enter(written: unknown, path: Path, isListed: boolean): string {
    const given = parseInput(entrySchema, written, locate, path);
    const entry: ModelEntry = JSON.parse(JSON.stringify({ ...given, as: given.as ?? given.model }));
    if (entry.as !== entry.model && /[/\p{C}]|^\s|\s$/u.test(entry.as))
      fault([...path, "as"], "must be a plain name with no slash, such as thinks-hard.");
    const known = entries.get(entry.as);
    if (known && !isDeepStrictEqual(known.entry, entry))
      fault(path, `${quote(entry.as)} is entered twice, with other settings. Give each its own name with \`as\`.`);
    if (!known) entries.set(entry.as, { entry, path, isListed });
    return entry.as;
  }

  function nameFor(written: unknown, path: Path): unknown {
    const name = isFields(written) ? enter(written, path, false) : written;
    named.add(name);
    if (name === written) plain.add(name);
    return name;
  }

  for (const [index, listed] of ((input.entries ?? []) as unknown[]).entries()) enter(listed, ["entries", index], true);
  const { entries: _, ...rest } = PLACES.reduce(
    (value, place) => replaced(value, place, [], nameFor) as typeof input,
    input,
  );
  for (const [name, { entry, path, isListed }] of entries) {
    if (!named.has(name)) fault(path, `nothing uses ${quote(name)}. Write that name in place of a model.`);
    if (!isListed && name === entry.model && plain.has(name))
      fault(path, `${quote(name)} is also named without these settings. Give this one its own name with \`as\`.`);
  }
  const sorted = [...entries.values()].map(({ entry }) => entry).sort((a, b) => (a.as < b.as ? -1 : 1));
  return { ...rest, ...(sorted.length > 0 && { entries: sorted }) } as Input;
}
