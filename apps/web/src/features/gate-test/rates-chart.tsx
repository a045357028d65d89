import type { CorruptionReport } from "@ceteris/features/gate-test";
import type { ReactNode } from "react";
import { IntervalChart, type IntervalRow, SHARE_TICKS } from "../../charts";
import { label, levelInterval, percent } from "../../format";
import { boundCells, pick } from "../../saving/csv";
import { ratesOf, titleOf } from "./rates";

export function RatesChart({ report }: { report: CorruptionReport }): ReactNode {
  const rates = ratesOf(report);
  const rows = rates.map(
    ({ kind, measure, right, items, share, ci }): IntervalRow => ({
      name: `${label(kind)} ${right}/${items}`,
      group: measure === "sensitivity" ? "Sensitivity: broken, and refused" : "Specificity: faithful, and passed",
      estimate: share,
      ci,
      cells: [percent(share), levelInterval(ci, "share")],
    }),
  );
  return (
    <IntervalChart
      title="Sensitivity and specificity"
      hint={`${titleOf(report)}. Whiskers are exact 95% intervals.`}
      plots={[{ rows, axis: "Share that the gate got right", ticks: SHARE_TICKS, tick: (share) => percent(share, 0) }]}
      notes={report.notes}
      rows={() =>
        rates.map((rate) => ({
          ...pick(report, ["gate", "judge"]),
          ...pick(rate, ["kind", "measure", "items", "right", "share"]),
          ...boundCells("ci", rate.ci),
        }))
      }
    />
  );
}
