"use client";

import type { CalibrationState } from "@ceteris/features/power";
import { Gauge } from "lucide-react";
import type { ReactNode } from "react";
import { useApi } from "../../api";
import { count } from "../../format";
import { useUrlState } from "../../navigation/url-state";
import { RunControls, RunProgress, RunTags, refreshRun } from "../../runs";
import { SourceContext } from "../../saving/source";
import { Empty, Loaded, Notice, PageHead } from "../../ui";
import { CalibrationChart } from "./calibration-chart";
import { CalibrationForm } from "./calibration-form";
import { RatesTable } from "./rates-table";

function Outcome({ state }: { state: CalibrationState }): ReactNode {
  switch (state.status) {
    case "none":
      return (
        <Empty icon={Gauge} title="No calibration yet">
          It calls no model and costs nothing. The usual settings take about a minute.
        </Empty>
      );
    case "running":
    case "paused":
      return <RunProgress run={state.run} />;
    case "cancelled":
      return <Notice>The calibration was cancelled.</Notice>;
    case "done": {
      const { studies, arm, game, seed } = state.request;
      const source = `Studies of ${arm} in ${game}: ${count(studies)} for each bias and kind of replay, from seed ${seed}.`;
      return (
        <SourceContext value={{ study: "calibration", simulated: true }}>
          <Notice>{[source, ...state.notes].join(" ")}</Notice>
          <div className="halves">
            {state.charts.map((chart) => (
              <CalibrationChart key={chart.title} chart={chart} source={source} />
            ))}
          </div>
          {state.conditions.map((condition) => (
            <RatesTable key={condition.name} condition={condition} />
          ))}
        </SourceContext>
      );
    }
  }
}

export function CalibrationPage(): ReactNode {
  const id = useUrlState().text("id");
  const query = useApi(
    "GET /api/calibration",
    { query: { id } },
    { refresh: (state) => "run" in state && refreshRun(state.run) },
  );
  const run = query.data && "run" in query.data && query.data.run;
  const actions = run && <RunControls run={run} noun="calibration" leaveFor="/calibration" />;
  return (
    <>
      <PageHead
        title="Calibration"
        tags={<RunTags status={run ? run.status : undefined} simulated />}
        actions={actions}
      >
        Whole studies on simulated players with a known bias show how often the method raises a false alarm, and how
        often it finds what is there.
      </PageHead>
      <Loaded query={query}>
        {(state) => (
          <>
            {!id && <CalibrationForm request={state.request} running={state.status === "running"} />}
            <Outcome state={state} />
          </>
        )}
      </Loaded>
    </>
  );
}
