import type { CorruptionReport } from "@ceteris/lab/corruption";
import type { GateRate } from "@ceteris/study/corruption";
import { label } from "../format/words";

export interface RateRow extends GateRate {
  kind: string;
  measure: "sensitivity" | "specificity";
}

export function ratesOf({ sensitivity, specificity }: CorruptionReport): RateRow[] {
  return [
    ...sensitivity.map((rate): RateRow => ({ ...rate, measure: "sensitivity" })),
    { ...specificity, kind: "faithful", measure: "specificity" },
  ];
}

export function titleOf({ gate, judge }: CorruptionReport): string {
  return judge ? `${label(gate)} gate with ${judge}` : "Rules alone";
}
