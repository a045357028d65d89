import type { ReactNode } from "react";
import { useApi } from "../api/queries";
import { useStudy, whileRunning } from "../study/study-context";
import { Panel } from "../ui/panel";
import { Failure } from "../ui/states";
import { type Column, Table } from "../ui/table";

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
      <Panel key={caption} flush title="Wording and content" hint={`${caption} Filters do not apply here.`}>
        <Table label="Wording and content" columns={columns} rows={rows} rowKey={(row) => String(row[0])} />
      </Panel>
    );
  });
}
