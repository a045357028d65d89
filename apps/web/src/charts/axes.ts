export const SHARE_TICKS = [0, 0.25, 0.5, 0.75, 1];

/** Round ticks that cover the values and zero. An axis of counts asks for `whole` ones. */
export function ticksOver(values: readonly number[], most = 5, whole = false): number[] {
  const finite = values.filter(Number.isFinite);
  const low = Math.min(0, ...finite);
  const high = Math.max(0, ...finite);
  if (low === high) return whole ? [0, 1] : [-0.1, 0, 0.1];
  const rough = Math.max((high - low) / most, whole ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

export function spanOf(ticks: readonly number[]): [number, number] {
  return [Math.min(...ticks), Math.max(...ticks)];
}
