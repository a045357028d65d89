/** Runs a piece of work when its turn comes. */
export type InTurn = <T>(work: () => Promise<T>) => Promise<T>;

/** Lets at most `places` pieces of work run at once, and the rest in the order given. */
export function turns(places: number): InTurn {
  const waiting = new Set<() => void>();
  let free = places;

  return async (work) => {
    if (free > 0) free -= 1;
    else await new Promise<void>((start) => waiting.add(start));
    try {
      return await work();
    } finally {
      const [next] = waiting;
      if (next && waiting.delete(next)) next();
      else free += 1;
    }
  };
}
