/** Runs a piece of work when its turn comes. */
export type InTurn = <T>(work: () => Promise<T>) => Promise<T>;

/**
 * Lets at most `places` pieces of work run at once, and the rest in the order given. Those that wait go on only
 * when a whole `wave` of them can.
 */
export function turns(places: number, wave = 1): InTurn {
  const waiting = new Set<() => void>();
  let free = places;

  function admit(): void {
    if (free < wave) return;
    for (const start of waiting) {
      if (free === 0) return;
      free -= 1;
      waiting.delete(start);
      start();
    }
  }

  return async (work) => {
    if (free > 0 && waiting.size === 0) free -= 1;
    else await new Promise<void>((start) => waiting.add(start));
    try {
      return await work();
    } finally {
      free += 1;
      admit();
    }
  };
}
