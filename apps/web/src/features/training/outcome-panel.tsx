import type { Finding, Outcome } from "@ceteris/features/training";
import type { ReactNode } from "react";
import {
  bound,
  bracketed,
  count,
  difference,
  figure,
  interval,
  label,
  levelInterval,
  MISSING,
  percent,
} from "../../format";
import { SaveCsv } from "../../saving/save-button";
import { type Column, Panel, Table } from "../../ui";
import { SampleLines } from "./samples-panel";

function shown({ of, scale, estimate, ci }: Finding): { estimate: string; ci: string } {
  const isDifference = of.includes(" - ");
  if (scale !== "share") {
    const sign = isDifference ? "exceptZero" : "negative";
    const bounds = ci ? bracketed(ci, (value) => bound(value, figure(value, sign))) : MISSING;
    return { estimate: figure(estimate, sign), ci: bounds };
  }
  if (isDifference) return { estimate: difference(estimate, scale), ci: interval(ci, scale) };
  return { estimate: percent(estimate), ci: levelInterval(ci, scale) };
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

export function OutcomePanel({ outcome: { findings, sample, notes } }: { outcome: Outcome }): ReactNode {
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
          />
        ))}
      </div>
      {sample && (
        <>
          <h3>{sample.title}</h3>
          <SampleLines lines={sample.lines} />
        </>
      )}
    </Panel>
  );
}
