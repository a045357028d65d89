// A run's items are many and never change, so they are stored apart from its spec, which is read all the time.
import { clustersOf, type StudySpec } from "@ceteris/experiment";
import { LRUCache } from "lru-cache";
import type { Query } from "../database/connections";

/** The settings that have a list of `items`. A spec has at most one of them. */
const HOLDERS = ["scene", "recorded"];
/** How much of the items' JSON is kept in memory. */
const KEPT_CHARACTERS = 200_000_000;

type Fields = Record<string, unknown>;

/** What a stored spec has in place of its items. `clusters` are those of the items that a scene is to play. */
export interface ItemCount {
  count: number;
  clusters?: number;
}

/** The name of the setting that has this spec's items, if it has any. */
function holderIn(spec: object): string | undefined {
  return HOLDERS.find((name) => ((spec as Fields)[name] as Fields | undefined)?.items !== undefined);
}

export function itemsIn<Items = unknown[]>(spec: object): Items | undefined {
  const name = holderIn(spec);
  return name === undefined ? undefined : (((spec as Fields)[name] as Fields).items as Items);
}

export function withItems<Spec extends object>(spec: Spec, items: unknown): Spec {
  const name = holderIn(spec);
  return name === undefined ? spec : { ...spec, [name]: { ...((spec as Fields)[name] as Fields), items } };
}

export function countItems(spec: object): ItemCount {
  const { scene, games, factors } = spec as Pick<StudySpec, "scene" | "games" | "factors">;
  const clusters = scene && new Set(clustersOf(scene, factors).slice(0, games)).size;
  return { count: itemsIn(spec)?.length ?? 0, ...(scene && { clusters }) };
}

export function storedSpec(spec: object): object {
  return withItems(spec, countItems(spec));
}

export function itemRows(runId: string, spec: object): object[] {
  return (itemsIn(spec) ?? []).map((fields, index) => ({ run_id: runId, number: index + 1, fields }));
}

type Loaded = LRUCache<string, Fields, { runId: string; holder: Fields }>;

const loaded = new WeakMap<Query, Loaded>();

function cacheOf(query: Query): Loaded {
  const cache: Loaded =
    loaded.get(query) ??
    new LRUCache({
      max: 1000,
      maxSize: KEPT_CHARACTERS,
      ignoreFetchAbort: true,
      async fetchMethod(_key, _stale, { context: { runId, holder }, options }): Promise<Fields> {
        const rows = await query<{ text: string }>(
          "SELECT fields::text AS text FROM items WHERE run_id = $1 ORDER BY number",
          [runId],
        );
        options.size = Math.min(
          KEPT_CHARACTERS,
          rows.reduce((sum, { text }) => sum + text.length, 1),
        );
        return { ...holder, items: rows.map(({ text }) => JSON.parse(text)) };
      },
    });
  loaded.set(query, cache);
  return cache;
}

/** A stored spec with its items. Every read gives the same `scene` object, so what is computed from it can be kept. */
export async function wholeSpec(query: Query, runId: string, stored: object): Promise<object> {
  const name = holderIn(stored);
  if (name === undefined) return stored;
  const holder = (stored as Fields)[name] as Fields;
  const key = `${runId} ${(holder.items as ItemCount).count}`;
  return { ...stored, [name]: await cacheOf(query).forceFetch(key, { context: { runId, holder } }) };
}
