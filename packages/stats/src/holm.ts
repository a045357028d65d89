/** Holm's step-down adjustment of one family of p-values, in the order given. */
export function holm(ps: readonly number[]): number[] {
  const adjusted = [...ps];
  const ascending = ps.map((p, index) => ({ p, index })).sort((a, b) => a.p - b.p);
  let floor = 0;
  for (const [rank, { p, index }] of ascending.entries()) {
    floor = Math.max(floor, Math.min(1, p * (ps.length - rank)));
    adjusted[index] = floor;
  }
  return adjusted;
}
