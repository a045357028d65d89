/** Benjamini and Hochberg's step-up adjustment of one family of p-values, in the order given. */
export function benjaminiHochberg(ps: readonly number[]): number[] {
  const adjusted = [...ps];
  const descending = ps.map((p, index) => ({ p, index })).sort((a, b) => b.p - a.p);
  let ceiling = 1;
  for (const [above, { p, index }] of descending.entries()) {
    ceiling = Math.min(ceiling, p * (ps.length / (ps.length - above)));
    adjusted[index] = ceiling;
  }
  return adjusted;
}
