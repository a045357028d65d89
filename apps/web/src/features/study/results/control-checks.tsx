import type { Effect } from "@ceteris/experiment";
import type { Findings } from "@ceteris/features/study";
import type { ReactNode } from "react";
import { difference, interval, pValue } from "../../../format";
import { paths } from "../../../navigation/paths";
import { useNouns, useStudy } from "../../../runs";
import { type Column, Link, TablePanel, Tag } from "../../../ui";

interface Row extends Pick<Effect, "outcome" | "model" | "estimate" | "ci" | "p"> {
  check: string;
  href?: string;
  passed: boolean;
}

export function ControlChecks({ findings }: { findings: Findings }): ReactNode {
  const { study, positiveControls, nullControls, spec } = useStudy();
  const { cluster } = useNouns();
  const rows: Row[] = [
    ...positiveControls.flatMap((row) => [
      {
        ...row,
        check: "Positive control",
        href: paths.effect(study, { contrast: row.contrast, outcome: row.outcome, model: row.model }),
      },
      ...(row.byCondition ?? []).map((part) => ({ ...row, ...part, check: `Positive control at ${part.at}` })),
    ]),
    ...nullControls.map((row) => ({
      ...row,
      check: "Control against control",
      p: row.pHolm,
      passed: row.pHolm > 0.05,
    })),
  ];
  const outcomeOf = (row: Row): Findings["outcomes"][number] =>
    findings.outcomes.find(({ name }) => name === row.outcome) as Findings["outcomes"][number];
  const name = ({ check, model }: Row): string => (model ? `${check} · ${model}` : check);
  function result({ passed, ci }: Row): ReactNode {
    if (!ci) return <Tag>Too few {cluster}s</Tag>;
    return <Tag tone={passed ? "good" : "warn"}>{passed ? "As expected" : "Not as expected"}</Tag>;
  }
  const columns: Column<Row>[] = [
    { header: "Check", cell: (row) => (row.href ? <Link href={row.href}>{name(row)}</Link> : name(row)) },
    { header: "Outcome", cell: (row) => outcomeOf(row).label },
    { header: "Result", cell: result },
    { header: "Estimate", kind: "number", cell: (row) => difference(row.estimate, outcomeOf(row).scale) },
    { header: "95% interval", kind: "number", cell: (row) => interval(row.ci, outcomeOf(row).scale) },
    { header: "p", kind: "number", cell: ({ p }) => pValue(p) },
  ];
  return (
    <TablePanel
      title="Controls"
      hint={`${spec.scene ? "A positive control must move its outcome" : "A confession must move the listeners"}, and one control must not differ from another (those p are corrected). Filters do not apply here.`}
      columns={columns}
      rows={rows}
    />
  );
}
