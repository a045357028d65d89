import type { Finding, Outcome } from "@ceteris/study/training";
import type { ReactNode } from "react";
import { count, difference, interval, level, MISSING, percent, type Scale } from "../format/numbers";
import { label } from "../format/words";
import { SaveCsv } from "../saving/save-button";
import { Panel } from "../ui/panel";
import { type Column, Table } from "../ui/table";

const scaleOf = ({ scale }: Finding): Scale => (scale === "share" ? "share" : "points");
const isDifference = ({ of }: Finding): boolean => of.includes(" - ");

function shown(finding: Finding): { estimate: string; ci: string } {
  const { estimate, ci } = finding;
  const scale = scaleOf(finding);
  if (isDifference(finding)) return { estimate: difference(estimate, scale), ci: interval(ci, scale) };
  const bounds = ci?.map((bound) => (scale === "share" ? percent(bound) : level(bound, scale)));
  return { estimate: level(estimate, scale), ci: bounds ? `[${bounds.join(", ")}]` : MISSING };
}

export function OutcomePanel({ outcome: { findings, notes } }: { outcome: Outcome }): ReactNode {
  const repeats = (finding: Finding): boolean => findings[findings.indexOf(finding) - 1]?.measure === finding.measure;
  const columns: Column<Finding>[] = [
    {
      header: "Measure",
      kind: "prose",
      cell: (finding) => <strong className={repeats(finding) ? "unseen" : undefined}>{label(finding.measure)}</strong>,
    },
    { header: "Of", cell: ({ of }) => of.replace(" - ", " − ") },
    { header: "Estimate", kind: "number", cell: (finding) => shown(finding).estimate },
    { header: "95% interval", kind: "number", cell: (finding) => shown(finding).ci },
    { header: "Games", kind: "number", cell: ({ games }) => count(games) },
  ];
  const rows = findings.map(({ ci, ...rest }) => ({ ...rest, low: ci?.[0], high: ci?.[1] }));
  return (
    <Panel
      flush
      title="On held-out games"
      hint={["Games are the independent unit, and the interval of a gain or a difference needs six.", ...notes].join(
        " ",
      )}
      actions={<SaveCsv subject="held-out" rows={() => rows} />}
    >
      <Table
        label="Held-out results"
        columns={columns}
        rows={findings}
        rowKey={({ measure, of }) => `${measure} ${of}`}
      />
    </Panel>
  );
}
