// What must hold across every process that works on a run. One process needs neither: see `localBudget`.

/** A limit on calls in flight at one provider, across processes. */
export interface SharedSlots {
  /**
   * Taken after the local slot. Resolves with the function that frees it, once fewer than `limit` are held.
   * Rejects, holding nothing, when `signal` aborts first. Urgent calls go before this process's others.
   */
  acquire(provider: string, limit: number, signal: AbortSignal, urgent?: boolean): Promise<() => void>;
}

/** A cap on one run's spending that counts calls in flight. */
export interface Budget {
  /**
   * Sets aside a call's worst case, and resolves with the function that settles it at what was really spent.
   * Waits while only other reservations are in the way. Throws `PauseError("budget")` when what is already spent
   * plus `usd` exceeds the cap. Rejects, holding nothing, when `signal` aborts first.
   */
  reserve(usd: number, signal: AbortSignal): Promise<(spentUsd: number) => void>;
}
