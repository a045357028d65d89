import { type Key, stroke } from "./chart-frame";

export const OPEN_LINE = { stroke: "var(--blue)", strokeWidth: 1.5 };
export const HIDDEN_LINE = { stroke: "var(--orange)", strokeWidth: 1.5, strokeDasharray: "4 2" };

export function seatKeys(hidden: string): Key[] {
  return [
    [hidden, stroke(HIDDEN_LINE)],
    ["Others", stroke(OPEN_LINE)],
  ];
}
