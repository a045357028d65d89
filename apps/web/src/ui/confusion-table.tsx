import type { ReactNode } from "react";
import { label } from "../format";
import { type Column, Table } from "./table";

interface Props {
  title: string;
  /** Says whose labels run down, and whose across. */
  corner: string;
  labels: readonly string[];
  confusion: readonly (readonly number[])[];
}

/** How often each label met each other. One that was never given has no row. */
export function ConfusionTable({ title, corner, labels, confusion }: Props): ReactNode {
  const columns: Column<number>[] = [
    { header: corner, cell: (row) => label(labels[row] as string) },
    ...labels.map(
      (name, at): Column<number> => ({
        header: label(name),
        kind: "number",
        cell: (row) => (row === at ? <strong>{confusion[row]?.[at]}</strong> : confusion[row]?.[at]),
      }),
    ),
  ];
  return (
    <Table
      matrix
      label={title}
      columns={columns}
      rows={[...labels.keys()].filter((row) => confusion[row]?.some(Boolean))}
    />
  );
}
