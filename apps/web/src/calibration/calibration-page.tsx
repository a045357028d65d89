"use client";

import type { CalibrationState } from "@ceteris/lab/calibration";
import { Gauge } from "lucide-react";
import type { ReactNode } from "react";
import { useAction, useApi } from "../api/queries";
import { count } from "../format/numbers";
import { SourceContext } from "../saving/source";
import { PageHead } from "../ui/page-head";
import { Panel } from "../ui/panel";
import { Empty, Failure, Loaded, Notice } from "../ui/states";
import { SimulatedTag } from "../ui/tags";
import { CalibrationForm } from "./calibration-form";
import { DotChart } from "./dot-chart";
import { RatesTable } from "./rates-table";

function Running({ studiesDone, studiesPlanned }: { studiesDone: number; studiesPlanned: number }): ReactNode {
  const cancel = useAction("POST /api/calibration/cancel");
  const button = (
    <button type="button" className="button" disabled={cancel.isPending} onClick={() => cancel.mutate({})}>
      Cancel
    </button>
  );
  return (
    <Panel
      title="Running"
      hint={`${count(studiesDone)} of ${count(studiesPlanned)} simulated studies`}
      actions={button}
    >
      <progress value={studiesDone / studiesPlanned} aria-label="Share done" />
      <Failure error={cancel.error} />
    </Panel>
  );
}

function Outcome({ state }: { state: CalibrationState }): ReactNode {
  switch (state.status) {
    case "none":
      return (
        <Empty icon={Gauge} title="No calibration yet">
          It calls no model and costs nothing. The usual settings take about a minute.
        </Empty>
      );
    case "running":
      return <Running {...state.progress} />;
    case "cancelled":
      return <Notice>The calibration was cancelled.</Notice>;
    case "failed":
      return <Notice tone="bad">The calibration failed. The server's log has the details.</Notice>;
    case "done": {
      const { studies, arm, game, seed } = state.request;
      const source = `Studies of ${arm} in ${game}: ${count(studies)} for each bias and kind of replay, from seed ${seed}.`;
      return (
        <SourceContext value={{ study: "calibration", simulated: true }}>
          <Notice>{[source, ...state.notes].join(" ")}</Notice>
          <div className="halves">
            {state.charts.map((chart) => (
              <DotChart key={chart.title} chart={chart} source={source} />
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
  const query = useApi("GET /api/calibration", {}, { refresh: ({ status }) => status === "running" && 1000 });
  return (
    <>
      <PageHead title="Calibration" tags={<SimulatedTag when />}>
        Whole studies on simulated players with a known bias show how often the method raises a false alarm, and how
        often it finds what is there.
      </PageHead>
      <Loaded query={query}>
        {(state) => (
          <>
            <CalibrationForm request={state.request} running={state.status === "running"} />
            <Outcome state={state} />
          </>
        )}
      </Loaded>
    </>
  );
}
