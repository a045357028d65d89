import type { TrainingDetail } from "@ceteris/features/training";
import type { ReactNode } from "react";
import { useUrlState } from "../../navigation/url-state";
import { Panel, Select } from "../../ui";

export function SampleLines({ lines }: Pick<TrainingDetail["samples"][number], "lines">): ReactNode {
  return (
    <div className="stack tight">
      {lines.map(({ speaker, text, note }, index) => (
        <p key={index} className={speaker ? "words" : "muted"}>
          {speaker && <strong>{speaker}: </strong>}
          {text} {note && <span className="muted small-text">({note})</span>}
        </p>
      ))}
    </div>
  );
}

export function SamplesPanel({ samples }: Pick<TrainingDetail, "samples">): ReactNode {
  const url = useUrlState();
  const chosen = samples.find(({ step }) => String(step) === url.text("sample"));
  const sample = chosen ?? samples.at(-1);
  if (!sample) return null;
  return (
    <Panel title="Samples" hint="One from each of the latest steps.">
      <div className="filters">
        <Select
          label="Step"
          value={chosen?.step}
          none="The latest"
          options={samples.map(({ step }) => [step, String(step)] as const).reverse()}
          onChange={(step) => url.set({ sample: step }, "replace")}
        />
      </div>
      <h3>
        Step {sample.step}: {sample.title}
      </h3>
      <SampleLines lines={sample.lines} />
    </Panel>
  );
}
