interface Waiting<Item, Result> {
  items: readonly Item[];
  resolve(results: Result[]): void;
  reject(error: unknown): void;
}

/** Runs one batch at a time, and joins the calls that came meanwhile into the next: a part is slow to start, and large. */
export function batching<Item, Result>(
  run: (items: readonly Item[]) => Promise<Result[]>,
): (items: readonly Item[]) => Promise<Result[]> {
  const waiting: Waiting<Item, Result>[] = [];
  let last = Promise.resolve();
  const next = async (): Promise<void> => {
    const calls = waiting.splice(0);
    if (calls.length === 0) return;
    try {
      const results = await run(calls.flatMap(({ items }) => items));
      for (const { items, resolve } of calls) resolve(results.splice(0, items.length));
    } catch (error) {
      for (const { reject } of calls) reject(error);
    }
  };
  return (items) =>
    new Promise((resolve, reject) => {
      waiting.push({ items, resolve, reject });
      last = last.then(next);
    });
}
