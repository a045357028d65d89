import type { ReactNode } from "react";
import { useApi } from "../../api";
import { useStudy, whileRunning } from "../../runs";
import { type Column, Failure, TablePanel } from "../../ui";

export function SplitPanel(): ReactNode {
  const study = useStudy();
  const enabled = study.spec.arms.some((arm) => typeof arm !== "string" && arm.gate === false);
  const query = useApi("GET /api/studies/{name}/split", { name: study.study }, { ...whileRunning(study), enabled });
  if (query.error) return <Failure error={query.error} />;
  return query.data?.map(({ caption, header, rows, labels }) => {
    const columns = header.map((title, at): Column<string[]> => {
      return { header: title, kind: at < labels ? undefined : "number", cell: (row) => row[at] };
    });
    return (
      <TablePanel
        key={caption}
        title="Wording and content"
        hint={`${caption} Filters do not apply here.`}
        columns={columns}
        rows={rows}
      />
    );
  });
}
