import type { OutcomeInfo } from "@ceteris/engine";
import type { Findings } from "@ceteris/lab";
import type { Effect } from "@ceteris/study";
import Link from "next/link";
import type { ReactNode } from "react";
import { count, difference, interval, level, pValue } from "../format/numbers";
import { contrastLabel } from "../format/words";
import type { CsvRow } from "../saving/csv";
import { SaveCsv } from "../saving/save-button";
import { Panel } from "../ui/panel";
import { type Column, Table } from "../ui/table";
import type { UnitFilter } from "./unit-filter";

interface Props {
  findings: Findings;
  outcomes: readonly OutcomeInfo[];
  filter: UnitFilter;
  hrefOf(effect: Effect): string;
}

type Row = Effect & Pick<OutcomeInfo, "label" | "scale">;

export function EffectsTable({ findings, outcomes, filter, hrefOf }: Props): ReactNode {
  const rows = outcomes.flatMap(({ name, label, scale }) =>
    findings.effects.filter(({ outcome }) => outcome === name).map((effect): Row => ({ ...effect, label, scale })),
  );
  const family = (row: Row): string => (row.primary && !findings.exploratory ? "primary" : "exploratory");
  const columns: Column<Row>[] = [
    {
      header: "Contrast",
      cell: (row) => (
        <Link href={hrefOf(row)} prefetch={false}>
          {contrastLabel(row.contrast)}
        </Link>
      ),
    },
    { header: "Outcome", cell: (row) => row.label },
    { header: "Test", cell: (row) => <span className="muted">{family(row)}</span> },
    { header: "Control mean", kind: "number", cell: (row) => level(findings.control[row.outcome], row.scale) },
    { header: "Estimate", kind: "number", cell: (row) => <strong>{difference(row.estimate, row.scale)}</strong> },
    { header: "95% interval", kind: "number", cell: (row) => interval(row.ci, row.scale) },
    { header: "Bootstrap", kind: "number", cell: (row) => interval(row.bootstrap, row.scale) },
    { header: "p", kind: "number", cell: (row) => pValue(row.p) },
    { header: "Corrected p", kind: "number", cell: (row) => pValue(row.pHolm) },
    { header: "Games", kind: "number", cell: (row) => count(row.games) },
    { header: "Units", kind: "number", cell: (row) => count(row.units) },
  ];
  const csvRow = (row: Row): CsvRow => ({
    contrast: row.contrast,
    outcome: row.outcome,
    scale: row.scale,
    test: family(row),
    ...filter,
    control_mean: findings.control[row.outcome],
    control_drift: findings.drift[row.outcome],
    estimate: row.estimate,
    ci_low: row.ci?.[0],
    ci_high: row.ci?.[1],
    bootstrap_low: row.bootstrap?.[0],
    bootstrap_high: row.bootstrap?.[1],
    p: row.p,
    p_holm: row.pHolm,
    games: row.games,
    units: row.units,
  });
  return (
    <Panel
      flush
      title="Effects"
      hint="The interval inverts a sign-flip test over whole games, and needs six. Holm's method corrects p; intervals are not corrected. pp is percentage points."
      actions={<SaveCsv subject="effects" rows={() => rows.map(csvRow)} />}
    >
      <Table label="Effects" columns={columns} rows={rows} rowKey={(row) => `${row.contrast} ${row.outcome}`} />
    </Panel>
  );
}
