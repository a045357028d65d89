import type { LabelProps } from "recharts";

/** Round ticks that cover the values and zero. */
export function ticksOver(values: readonly number[], most: number): number[] {
  const finite = values.filter(Number.isFinite);
  const low = Math.min(0, ...finite);
  const high = Math.max(0, ...finite);
  if (low === high) return [-0.1, 0, 0.1];
  const rough = (high - low) / most;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

export function spanOf(ticks: readonly number[]): [number, number] {
  return [Math.min(...ticks), Math.max(...ticks)];
}

const FAINT = { fill: "var(--muted)" };

export const AXIS = { stroke: "var(--edge)", tickLine: false, tick: { style: FAINT } } as const;

export function axisTitle(value: string): LabelProps {
  return { value, position: "insideBottom", offset: 4, style: FAINT };
}

export const TOOLTIP = {
  isAnimationActive: false,
  cursor: { fill: "var(--grey)", fillOpacity: 0.12 },
  contentStyle: { background: "var(--surface)", border: "1px solid var(--edge)", borderRadius: 6, padding: "4px 10px" },
  itemStyle: { color: "var(--text)", padding: 0 },
} as const;
