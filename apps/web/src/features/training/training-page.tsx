"use client";

import type { TrainingDetail } from "@ceteris/features/training";
import type { ReactNode } from "react";
import { stringify } from "yaml";
import { useApi, withQuery } from "../../api";
import { billed, count } from "../../format";
import { paths } from "../../navigation/paths";
import { RunFrame, refreshRun } from "../../runs";
import { Command, type Figure, Figures, Loaded, Notice, Panel } from "../../ui";
import { CurveChart } from "./curve-chart";
import { OutcomePanel } from "./outcome-panel";
import { SamplesPanel } from "./samples-panel";
import { TurnsPanel } from "./turns-panel";

function Progress({ detail: { run, step, steps, activity, outcome } }: { detail: TrainingDetail }): ReactNode {
  const figures: Figure[] = [["Steps", count(step), `of ${count(steps)}`]];
  if (run.modelCalls > 0) figures.push(["Spent", billed(run.spend)]);
  if (outcome)
    for (const end of ["before", "after"] as const)
      figures.push([`Held-out ${outcome.metric}, ${end}`, outcome[end]?.toFixed(3) ?? "Not measured"]);
  return (
    <section className="panel padded stack" aria-label="Progress">
      <Figures items={figures} />
      {!outcome && <progress value={step} max={steps} aria-label="Steps done" />}
      {run.status === "running" && <p className="muted">{activity?.text ?? "Waiting for a worker"}</p>}
      {run.reason && <Notice tone="warn">{run.reason} It resumes from its last checkpoint.</Notice>}
    </section>
  );
}

function Run({ detail }: { detail: TrainingDetail }): ReactNode {
  const { name, run, recipe, outcome, adapter, curves, metrics, samples } = detail;
  return (
    <RunFrame
      run={run}
      noun="training run"
      source={{ study: name, simulated: run.simulated }}
      trail={[["Training", paths.trainings]]}
      title={name}
      summary={`${recipe.model}${metrics.length > 0 && curves.length > 0 ? ". The curves are of each step's own training batch." : ""}`}
      clone={withQuery(paths.newTraining, { clone: name })}
      progress={<Progress detail={detail} />}
    >
      <div className="halves">
        {curves.map((curve) => (
          <CurveChart key={curve.title} curve={curve} detail={detail} />
        ))}
      </div>
      {outcome && <OutcomePanel outcome={outcome} />}
      {recipe.method === "refiner" && <TurnsPanel training={detail} />}
      <SamplesPanel samples={samples} />
      <Panel title={adapter ? "Recipe and adapter" : "Recipe"}>
        {adapter && (
          <p className="words">
            The adapter is in <code>{adapter}</code>. Serve it with <Command words={["serve-model", name]} />, set{" "}
            <code>LOCAL_BASE_URL</code> to the address that this prints, and <code>local/{name}</code> is a model for
            any tournament or study.
          </p>
        )}
        <details>
          <summary>The recipe, with its defaults</summary>
          <pre>{stringify(recipe)}</pre>
        </details>
      </Panel>
    </RunFrame>
  );
}

export function TrainingPage({ name }: { name: string }): ReactNode {
  const query = useApi("GET /api/training/{name}", { name }, { refresh: ({ run }) => refreshRun(run) });
  return <Loaded query={query}>{(detail) => <Run detail={detail} />}</Loaded>;
}
