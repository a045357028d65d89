import type { OutcomeInfo } from "@ceteris/engine";
import type { Sensitivity } from "@ceteris/experiment";
import type { ReactNode } from "react";
import { type Input, useApi } from "../../../api";
import { count, difference, interval, label, pValue } from "../../../format";
import { useNouns, useStudy, whileRunning } from "../../../runs";
import { boundCells } from "../../../saving/csv";
import { SaveCsv } from "../../../saving/save-button";
import { type Column, Loaded, Panel, Table } from "../../../ui";

type Query = Input<"GET /api/studies/{name}/sensitivity">["query"];

export function SensitivityTable({ query, outcome: { scale } }: { query: Query; outcome: OutcomeInfo }): ReactNode {
  const study = useStudy();
  const { cluster, unit } = useNouns();
  const reply = useApi(
    "GET /api/studies/{name}/sensitivity",
    { name: study.study, query },
    { refresh: whileRunning(study).refresh },
  );
  const columns: Column<Sensitivity["variants"][number]>[] = [
    { header: "Analysis", cell: ({ label }) => label },
    { header: "Estimate", kind: "number", cell: ({ estimate }) => <strong>{difference(estimate, scale)}</strong> },
    { header: "95% interval", kind: "number", cell: ({ ci }) => interval(ci, scale) },
    { header: "p", kind: "number", cell: ({ p }) => pValue(p) },
    { header: label(`${cluster}s`), kind: "number", cell: ({ games }) => count(games) },
    { header: label(`${unit}s`), kind: "number", cell: ({ units }) => count(units) },
  ];
  const rows = reply.data?.variants.map(({ ci, ...row }) => ({ ...query, ...row, ...boundCells("ci", ci) }));
  return (
    <Panel
      flush
      title="Sensitivity"
      hint="The same effect, computed in other ways. No p here is corrected, and subgroups are exploratory. Later fallbacks are never filtered on, since how much a speaker says depends on how they fared."
      actions={rows && <SaveCsv subject="sensitivity" rows={() => rows} />}
    >
      <Loaded query={reply}>{({ variants }) => <Table label="Sensitivity" columns={columns} rows={variants} />}</Loaded>
    </Panel>
  );
}
