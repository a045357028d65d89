import { createElement as h, type ReactNode } from "react";
import type { Block } from "./document";

const [WIDTH, LEFT, RIGHT, ROW, AXIS] = [940, 360, 920, 26, 28];
const LONGEST_LABEL = 52;

/** Round values that span the given ones. */
function ticksOver(values: readonly number[]): number[] {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const rough = (high - low || 1) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(2, Math.ceil(high / step) - first + 1);
  return Array.from({ length: count }, (_, index) => Number(((first + index) * step).toPrecision(6)));
}

export function forestPlot({ caption, rows, margin }: Extract<Block, { type: "plot" }>): ReactNode {
  const bounds = margin ? [-margin, margin] : [];
  const ticks = ticksOver([0, ...bounds, ...rows.flatMap(({ estimate, ci }) => [estimate, ...(ci ?? [])])]);
  const [low, high] = [ticks[0] as number, ticks.at(-1) as number];
  const x = (value: number): number => Math.round(10 * (LEFT + ((value - low) / (high - low)) * (RIGHT - LEFT))) / 10;
  const bottom = rows.length * ROW;
  const rule = (at: number, stroke: string, strokeDasharray?: string): ReactNode =>
    h("line", { x1: x(at), x2: x(at), y1: 0, y2: bottom, stroke, strokeDasharray });
  const marks = rows.flatMap(({ label, estimate, ci, found }, index) => {
    const y = (index + 0.5) * ROW;
    const pen = { stroke: "var(--mark)", strokeWidth: 2 };
    return [
      h(
        "text",
        { y: y + 4, ...(label.length > LONGEST_LABEL && { textLength: LEFT - 16, lengthAdjust: "spacingAndGlyphs" }) },
        label,
      ),
      ci && h("line", { x1: x(ci[0]), x2: x(ci[1]), y1: y, y2: y, ...pen }),
      h("circle", { cx: x(estimate), cy: y, r: 4, fill: found ? "var(--mark)" : "var(--page)", ...pen }),
    ];
  });
  return h(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${bottom + AXIS}`, role: "img", "aria-label": caption },
    ...ticks.flatMap((tick) => [
      rule(tick, tick === 0 ? "var(--soft)" : "var(--line)"),
      h("text", { x: x(tick), y: bottom + 18, textAnchor: "middle" }, String(tick).replace("-", "−")),
    ]),
    ...bounds.map((bound) => rule(bound, "var(--soft)", "4 3")),
    ...marks,
  );
}
