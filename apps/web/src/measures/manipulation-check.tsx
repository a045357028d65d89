import type { Manipulation } from "@ceteris/study/manipulation";
import { CircleCheck, CircleDashed, CircleX } from "lucide-react";
import Link from "next/link";
import { type ReactNode, use } from "react";
import { useApi } from "../api/queries";
import { percent } from "../format/numbers";
import { paths } from "../navigation/paths";
import { SaveCsv } from "../saving/save-button";
import { SourceContext } from "../saving/source";
import { useStudy } from "../study/study-context";
import { Panel } from "../ui/panel";
import { Loaded } from "../ui/states";
import { type Column, Table } from "../ui/table";
import { SimulatedTag, Tag } from "../ui/tags";
import { ShiftsChart } from "./shifts-chart";

/** Every rewrite is measured again each time, so it is asked for less often than progress is. */
const REFRESH_MS = 20_000;

export function ManipulationCheck(): ReactNode {
  const { study, status } = useStudy();
  const source = use(SourceContext);
  // The status is in the key, so that the study's end brings its last rewrites.
  const input = { name: study, status };
  const query = useApi("GET /api/studies/{name}/manipulation", input, {
    refresh: () => status === "running" && REFRESH_MS,
    keep: true,
  });
  function result({ passed }: Manipulation): ReactNode {
    if (passed)
      return (
        <Tag tone="good" icon={CircleCheck}>
          Passed
        </Tag>
      );
    return status === "running" ? (
      <Tag icon={CircleDashed}>Not yet</Tag>
    ) : (
      <Tag tone="warn" icon={CircleX}>
        Not passed
      </Tag>
    );
  }
  const columns: Column<Manipulation>[] = [
    { header: "Arm", cell: ({ arm }) => <Link href={paths.rewrites(study, { arm })}>{arm}</Link> },
    { header: "Check", cell: result },
    { header: "Delivered", kind: "number", cell: ({ delivered }) => percent(delivered) },
    { header: "Changed", kind: "number", cell: ({ changed }) => percent(changed) },
    { header: "Why", kind: "prose", cell: ({ reason }) => reason },
  ];
  const arms = query.data ?? [];
  return (
    <>
      <Panel
        flush
        title={
          <>
            Manipulation check <SimulatedTag when={source?.simulated} />
          </>
        }
        hint="An arm that did not change the words as it should would look just like no effect. A rewrite is delivered unless it fell back, and changed if any word differs. Filters do not apply here."
        actions={
          query.data && (
            <SaveCsv
              subject="manipulation check"
              rows={() => arms.map(({ measures: _, expects: __, ...row }) => row)}
            />
          )
        }
      >
        <Loaded query={query}>
          {() => <Table label="Manipulation check by arm" columns={columns} rows={arms} rowKey={({ arm }) => arm} />}
        </Loaded>
      </Panel>
      {arms.some(({ measures }) => measures.some(({ estimate }) => estimate !== null)) && <ShiftsChart arms={arms} />}
    </>
  );
}
