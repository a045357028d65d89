// A statement costs far more than a row, so the jobs that need the same statement at the same time share one.
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "@ceteris/input";
import type { Query } from "./connections";

/** Bounds how long one batch keeps the embedded database from everyone else. */
const LARGEST_BATCH = 600;
/** How many turns of the event loop a batch may go on growing for. */
const MOST_TURNS = 8;
/** Postgres's classes of error for a value or a row that it won't take, and for one beyond its limits. */
const BAD_ROW = /^(22|23|54)\w{3}$/;

interface Request<In, Out> {
  input: In;
  resolve(output: Out): void;
  reject(error: unknown): void;
}

export function isBadRow(error: unknown): boolean {
  return BAD_ROW.test(String(errorCode(error)));
}

/**
 * Turns work on many inputs, which gives an output for each in order, into a function of one. A batch begins as soon
 * as it stops growing, or where nothing is held up by waiting, after `lingerMs`. An input that the database refuses fails alone.
 */
export function batched<In, Out>(
  work: (query: Query, inputs: In[]) => Promise<Out[]>,
  lingerMs = 0,
): (query: Query, input: In) => Promise<Out> {
  const lines = new WeakMap<Query, Request<In, Out>[]>();

  async function serve(query: Query, batch: Request<In, Out>[], line: Request<In, Out>[]): Promise<void> {
    try {
      const inputs = batch.map(({ input }) => input);
      const outputs = await work(query, inputs);
      for (const [index, { resolve }] of batch.entries()) resolve(outputs[index] as Out);
    } catch (error) {
      if (batch.length > 1 && isBadRow(error)) {
        await serve(query, batch.slice(0, batch.length >> 1), line);
        await serve(query, batch.slice(batch.length >> 1), line);
      } else {
        // An outage has already been waited out once, so those in line behind needn't each wait again.
        const behind = errorCode(error) === "paused" ? line.splice(0) : [];
        for (const { reject } of [...batch, ...behind]) reject(error);
      }
    }
  }

  async function drain(query: Query, line: Request<In, Out>[]): Promise<void> {
    for (;;) {
      if (lingerMs > 0 && line.length > 0 && line.length < LARGEST_BATCH) await sleep(lingerMs);
      // Lets timers and requests in, and lets the jobs that were just answered join this batch.
      for (let turn = 0, before = -1; turn < MOST_TURNS && line.length > before; turn++) {
        before = line.length;
        await nextTurn();
      }
      if (line.length === 0) break;
      await serve(query, line.splice(0, LARGEST_BATCH), line);
    }
    lines.delete(query);
  }

  return (query, input) =>
    new Promise((resolve, reject) => {
      const line = lines.get(query) ?? [];
      line.push({ input, resolve, reject });
      if (lines.has(query)) return;
      lines.set(query, line);
      void drain(query, line);
    });
}

/** A batched SELECT, which reads its parameters as `given.NAME`. `types` has their names and their types in SQL. */
export function batchedRead<Key extends object, Row>(
  types: Record<keyof Key, string>,
  select: string,
): (query: Query, key: Key) => Promise<Row[]> {
  const names = Object.keys(types) as (keyof Key)[];
  const lists = names.map((name, index) => `$${index + 1}::${types[name]}[]`);
  // OFFSET 0 has each key looked up by its index, however small the planner takes a growing table to be.
  const sql = `SELECT given.place, found.* FROM unnest(${lists.join()}) WITH ORDINALITY given(${names.join()}, place),
    LATERAL (${select} OFFSET 0) found`;
  return batched(async (query, keys: Key[]) => {
    const params = names.map((name) => keys.map((key) => key[name]));
    const found = keys.map((): Row[] => []);
    for (const { place, ...row } of await query(sql, params)) found[Number(place) - 1]?.push(row as Row);
    return found;
  });
}
