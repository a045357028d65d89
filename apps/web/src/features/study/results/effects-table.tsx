import type { OutcomeInfo } from "@ceteris/engine";
import type { Findings } from "@ceteris/features/study";
import type { ReactNode } from "react";
import { count, difference, effectLabel, interval, label, level, MISSING, pValue } from "../../../format";
import { useNouns } from "../../../runs";
import { boundCells, type CsvRow, pick } from "../../../saving/csv";
import { type Column, Link, TablePanel } from "../../../ui";
import { type Row, testedEffects } from "./rows";
import type { UnitFilter } from "./unit-filter";
import { VERDICTS } from "./verdict";

export interface TableProps {
  findings: Findings;
  outcomes: readonly OutcomeInfo[];
  filter: UnitFilter;
  hrefOf(row: Row): string;
}

export type Shown = Row & Pick<OutcomeInfo, "label" | "scale">;

export function controlMean({ control, controlByModel }: Findings, { outcome, model = "" }: Row): number | null {
  return (controlByModel?.[model] ?? control)[outcome] ?? null;
}

/** The rows of these outcomes, in the outcomes' order. */
export function shownOf(rows: readonly Row[], outcomes: readonly OutcomeInfo[]): Shown[] {
  return outcomes.flatMap(({ name, label, scale }) =>
    rows.filter((row) => row.outcome === name).map((row) => ({ ...row, label, scale })),
  );
}

export function namingColumns(hrefOf: TableProps["hrefOf"]): Column<Shown>[] {
  const link = (row: Shown): ReactNode => <Link href={hrefOf(row)}>{effectLabel(row)}</Link>;
  return [
    { header: "Contrast", cell: link },
    { header: "Outcome", cell: (row) => row.label },
  ];
}

interface Props extends TableProps {
  title: string;
  hint: string;
  rows: readonly Row[];
  /** Only an effect that is not at some level has a control mean and a bootstrap interval. */
  isWhole?: boolean;
}

export function EstimatesTable({ findings, outcomes, filter, hrefOf, title, hint, rows, isWhole }: Props): ReactNode {
  const { cluster, unit } = useNouns();
  const family = (row: Row): string => (row.primary && !findings.exploratory ? "primary" : "exploratory");
  const number = (header: string, cell: Column<Shown>["cell"]): Column<Shown> => ({ header, kind: "number", cell });
  const columns: Column<Shown>[] = [
    ...namingColumns(hrefOf),
    { header: "Test", cell: (row) => <span className="muted">{family(row)}</span> },
    ...(isWhole ? [number("Control mean", (row) => level(controlMean(findings, row), row.scale))] : []),
    number("Estimate", (row) => <strong>{difference(row.estimate, row.scale)}</strong>),
    number("95% interval", (row) => interval(row.ci, row.scale)),
    ...(isWhole ? [number("Bootstrap", (row) => interval(row.bootstrap ?? null, row.scale))] : []),
    number("p", (row) => pValue(row.p)),
    number("Corrected p", (row) => pValue(row.pHolm)),
    { header: "Verdict", cell: ({ verdict }) => (verdict ? VERDICTS[verdict][0] : MISSING) },
    number(label(`${cluster}s`), (row) => count(row.games)),
    number(label(`${unit}s`), (row) => count(row.units)),
  ];
  const csvRow = (row: Shown): CsvRow => ({
    ...pick(row, ["contrast", "outcome", "model", "scale"]),
    ...(!isWhole && pick(row, ["factor", "level", "reference", "change"])),
    test: family(row),
    ...filter,
    ...(isWhole && { control_mean: controlMean(findings, row), control_drift: findings.drift[row.outcome] }),
    estimate: row.estimate,
    ...boundCells("ci", row.ci),
    ...(isWhole && boundCells("bootstrap", row.bootstrap ?? null)),
    p: row.p,
    p_holm: row.pHolm,
    verdict: row.verdict,
    [`${cluster}s`]: row.games,
    units: row.units,
  });
  return <TablePanel title={title} hint={hint} csvRow={csvRow} columns={columns} rows={shownOf(rows, outcomes)} />;
}

export function EffectsTable(props: TableProps): ReactNode {
  const { cluster } = useNouns();
  const averaged = props.findings.effects.some(({ factor }) => factor)
    ? "An arm's effect is averaged over the factors, and a level's over the arms and the other factors. "
    : "";
  return (
    <EstimatesTable
      {...props}
      isWhole
      title="Effects"
      hint={`${averaged}The interval inverts a sign-flip test over whole ${cluster}s, and needs six. Holm's method corrects p; intervals are not corrected. pp is percentage points.`}
      rows={testedEffects(props.findings)}
    />
  );
}
