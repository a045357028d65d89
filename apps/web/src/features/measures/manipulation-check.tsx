import type { Manipulation } from "@ceteris/experiment";
import { CircleCheck, CircleDashed, CircleX } from "lucide-react";
import { type ReactNode, use } from "react";
import { useAction, useApi } from "../../api";
import { counted, percent } from "../../format";
import { paths } from "../../navigation/paths";
import { useStudy } from "../../runs";
import { pick } from "../../saving/csv";
import { SaveCsv } from "../../saving/save-button";
import { SourceContext } from "../../saving/source";
import { Button, type Column, Failure, Link, Loaded, NeedsServer, Panel, SimulatedTag, Table, Tag } from "../../ui";
import { MeasureChangesChart } from "./changes-chart";

/** Every rewrite is measured again each time, so it is asked for less often than progress is. */
const REFRESH_MS = 20_000;

/** For a study that ended with no judge's check. */
function MakeCheck({ calls }: { calls: number }): ReactNode {
  const { id, spec } = useStudy();
  const resume = useAction("POST /api/runs/{id}/resume");
  return (
    <div className="panel-body stack tight">
      <div className="row">
        <Button disabled={resume.isPending} onClick={() => resume.mutate({ id, body: {} })}>
          Make the check
        </Button>
        <span className="hint">
          It takes {counted(calls, "call")} to {spec.models.judge}, within the study's budget.
        </span>
      </div>
      <Failure error={resume.error} />
    </div>
  );
}

export function ManipulationCheck(): ReactNode {
  const { study, status } = useStudy();
  const source = use(SourceContext);
  // The status is in the key, so that the study's end brings its last rewrites.
  const input = { name: study, status };
  const query = useApi("GET /api/studies/{name}/manipulation", input, {
    refresh: () => status === "running" && REFRESH_MS,
    keep: true,
  });
  function result({ passed, callsToCheck }: Manipulation): ReactNode {
    if (passed)
      return (
        <Tag tone="good" icon={CircleCheck}>
          Passed
        </Tag>
      );
    return status === "running" ? (
      <Tag icon={CircleDashed}>Not yet</Tag>
    ) : (
      <Tag tone="warn" icon={callsToCheck > 0 ? CircleDashed : CircleX}>
        {callsToCheck > 0 ? "Unchecked" : "Not passed"}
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
  const calls = arms.reduce((sum, { callsToCheck }) => sum + callsToCheck, 0);
  return (
    <>
      <Panel
        flush
        title={
          <>
            Manipulation check <SimulatedTag when={source?.simulated} />
          </>
        }
        hint="An arm that did not change the words as it should would look just like no effect, so its effect is not ruled out. Where no measure fits, the judge reads a sample once the replays have ended. A rewrite is delivered unless it fell back, and changed if any word differs. Filters do not apply here."
        actions={
          query.data && (
            <SaveCsv
              subject="manipulation check"
              rows={() => arms.map((arm) => pick(arm, ["arm", "rewrites", "delivered", "changed", "passed", "reason"]))}
            />
          )
        }
      >
        <Loaded query={query}>{() => <Table label="Manipulation check by arm" columns={columns} rows={arms} />}</Loaded>
        {status === "done" && calls > 0 && (
          <NeedsServer>
            <MakeCheck calls={calls} />
          </NeedsServer>
        )}
      </Panel>
      {arms.some(({ measures }) => measures.some(({ estimate }) => estimate !== null)) && (
        <MeasureChangesChart arms={arms} />
      )}
    </>
  );
}
