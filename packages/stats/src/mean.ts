/** Adds in ascending order, so that even the last bit doesn't depend on the order given. */
export function sum(values: readonly number[]): number {
  let total = 0;
  for (const value of values.length > 2 ? Float64Array.from(values).sort() : values) total += value;
  return total;
}

/** The mean of nothing is missing, never zero. */
export function mean(values: readonly number[]): number | null {
  return values.length === 0 ? null : sum(values) / values.length;
}
