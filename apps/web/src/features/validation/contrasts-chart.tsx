import type { Estimated } from "@ceteris/features/validation";
import type { ReactNode } from "react";
import { IntervalChart, type IntervalRow } from "../../charts";
import { axisTick, change, counted, label, pValue } from "../../format";
import { useNouns } from "../../runs";
import { boundCells, type CsvRow } from "../../saving/csv";
import { contrastName } from "./names";

type Contrast = Estimated & { a: string; b: string; q?: number | null };

interface Props {
  title: string;
  hint: string;
  axis: string;
  rows: readonly Contrast[];
  /** Values that the axis must reach. */
  reach?: readonly number[];
}

export function csvOf({ ci, bootstrap, ...row }: Contrast): CsvRow {
  return { ...row, ...boundCells("ci", ci), ...boundCells("bootstrap", bootstrap) };
}

export function ContrastsChart({ title, hint, axis, rows, reach }: Props): ReactNode {
  const { cluster } = useNouns();
  function rowOf({ a, b, estimate, ci, p, q, games, passages }: Contrast): IntervalRow {
    const test = q === undefined ? `p ${pValue(p)}` : `BH p ${pValue(q)}`;
    const detail =
      estimate === null
        ? "No passage to compare"
        : `${test} · ${counted(games, cluster)} · ${counted(passages, "passage")}`;
    return { name: contrastName({ a, b }), estimate, ci, cells: [change(estimate, ci), "", detail], detail };
  }
  const few = rows.some(({ estimate, ci }) => estimate !== null && !ci);
  return (
    <IntervalChart
      title={title}
      hint={hint}
      notes={[`${label(cluster)}s weigh equally. Bars are 95% intervals${few ? `, which need six ${cluster}s` : ""}.`]}
      rows={() => rows.map(csvOf)}
      plots={[{ rows: rows.map(rowOf), axis, reach, tick: (value) => axisTick(value, "points") }]}
    />
  );
}
