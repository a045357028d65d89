import type { CorruptionReport, GateRate } from "@ceteris/features/gate-test";
import { count, label } from "../../format";

interface RateRow extends GateRate {
  kind: string;
  measure: "sensitivity" | "specificity";
}

export function ratesOf({ sensitivity, specificity }: CorruptionReport): RateRow[] {
  return [
    ...sensitivity.map((rate): RateRow => ({ ...rate, measure: "sensitivity" })),
    { ...specificity, kind: "faithful", measure: "specificity" },
  ];
}

export function titleOf({ gate, judge, items }: CorruptionReport): string {
  return `${judge ? `${label(gate)} gate with ${judge}` : "Rules alone"}, ${count(items)} of each kind`;
}
