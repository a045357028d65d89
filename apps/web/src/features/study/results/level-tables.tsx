import type { NameLeftOut } from "@ceteris/experiment";
import type { ReactNode } from "react";
import { difference } from "../../../format";
import { useStudy } from "../../../runs";
import { boundCells, type CsvRow, pick } from "../../../saving/csv";
import { type Column, TablePanel, Tag } from "../../../ui";
import { EstimatesTable, namingColumns, type Shown, shownOf, type TableProps } from "./effects-table";

/** For what is said of the factor that holds the names. Every other row has the same on its own page. */
function NamesLeftOut({ findings, outcomes, filter, hrefOf }: TableProps): ReactNode {
  const { factors = {} } = useStudy().spec;
  const [named] = Object.entries(factors).find(([, levels]) => levels.some(({ speakerName }) => speakerName)) ?? [];
  const rows = [...findings.effects, ...findings.moderations].filter((row) => row.factor === named && row.namesLeftOut);
  function extreme({ namesLeftOut = [], scale }: Shown, end: (...sizes: number[]) => number): ReactNode {
    const size = end(...namesLeftOut.map(({ estimate }) => estimate as number));
    const names = namesLeftOut.filter(({ estimate }) => estimate === size).map(({ name }) => name);
    return (
      <>
        {difference(size, scale)}{" "}
        <span className="muted">without {names.length > 2 ? "any of several" : names.join(" or ")}</span>
      </>
    );
  }
  function carriers({ namesLeftOut = [] }: Shown): ReactNode {
    const names = namesLeftOut.filter(({ carries }) => carries).map(({ name }) => name);
    return names.length > 0 ? <Tag tone="warn">{names.join(", ")}</Tag> : "No one name";
  }
  const columns: Column<Shown>[] = [
    ...namingColumns(hrefOf),
    { header: "With all names", kind: "number", cell: (row) => <strong>{difference(row.estimate, row.scale)}</strong> },
    { header: "Lowest", cell: (row) => extreme(row, Math.min) },
    { header: "Highest", cell: (row) => extreme(row, Math.max) },
    { header: "Carried by", cell: carriers },
  ];
  const csvRow = (row: Shown, { name, ci, ...rest }: NameLeftOut): CsvRow => ({
    ...pick(row, ["contrast", "outcome", "model", "factor", "level", "reference"]),
    ...filter,
    left_out: name,
    ...rest,
    ...boundCells("ci", ci),
  });
  return (
    <TablePanel
      title="With each name left out"
      hint="A finding is about the names that were used. A name carries an estimate if its interval leaves out zero and under half of it is left without that name. Open a row for every name."
      subject="names left out"
      columns={columns}
      rows={shownOf(rows, outcomes)}
      csvRow={(row) => (row.namesLeftOut ?? []).map((rest) => csvRow(row, rest))}
    />
  );
}

export function LevelTables(props: TableProps): ReactNode {
  const { effectsByLevel, moderations } = props.findings;
  return (
    <>
      <EstimatesTable
        {...props}
        title="Each level"
        hint="Each arm's effect at one level, averaged over any other factors. Holm's method corrects these as a family of their own."
        rows={effectsByLevel.filter(({ isModel }) => !isModel)}
      />
      <EstimatesTable
        {...props}
        title="Moderations"
        hint="An arm's effect at one level, minus its effect at the reference. Holm's method corrects these as a family of their own."
        rows={moderations}
      />
      <NamesLeftOut {...props} />
    </>
  );
}
