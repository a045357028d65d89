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

const columnsFor = (measure: string): Column<Finding>[] => [
  { header: label(measure), kind: "prose", cell: ({ of }) => of.replace(" - ", " − ") },
  {
    header: "Estimate",
    kind: "number",
    cell: (finding) => (
      <>
        {shown(finding).estimate}
        <br />
        <span className="muted small-text">{shown(finding).ci}</span>
      </>
    ),
  },
  { header: "Games", kind: "number", cell: ({ games }) => count(games) },
];

export function OutcomePanel({ outcome: { findings, notes } }: { outcome: Outcome }): ReactNode {
  const rows = findings.map(({ ci, ...rest }) => ({ ...rest, low: ci?.[0], high: ci?.[1] }));
  const method =
    "With 95% intervals. Games are the independent unit, and the interval of a gain or a difference needs six.";
  return (
    <Panel
      title="On held-out games"
      hint={[method, ...notes].join(" ")}
      actions={<SaveCsv subject="held-out" rows={() => rows} />}
    >
      <div className="halves">
        {[...new Set(findings.map(({ measure }) => measure))].map((measure) => (
          <Table
            key={measure}
            label={label(measure)}
            columns={columnsFor(measure)}
            rows={findings.filter((finding) => finding.measure === measure)}
            rowKey={({ of }) => of}
          />
        ))}
      </div>
    </Panel>
  );
}
