import type { StudyEstimate } from "@ceteris/features/study";
import { type ReactNode, useState } from "react";
import { counted } from "../../../../format";
import { Notice, type Option, Panel, Select } from "../../../../ui";
import { Messages } from "../../../../viewer";

const METHODS = { logprobs: "Read from log-probabilities", sample: "Sampled" };

/** `prompts` are undefined while the form has a fault, and `stale` while they are those of an earlier form. */
export function PromptsSection({ prompts, stale }: { prompts?: StudyEstimate["prompts"]; stale: boolean }): ReactNode {
  const [chosen, choose] = useState({ arm: "", method: "" });
  const first = prompts?.find(({ method }) => method === chosen.method) ?? prompts?.[0];
  const shown = first?.arms.find(({ arm }) => arm === chosen.arm) ?? first?.arms[0];
  const at = Object.entries(first?.levels ?? {}).map(([factor, level]) => `, at ${factor} = ${level}`);
  const hint = `What will be sent for item ${first?.number ?? 1}${at.join("")}. Words that a model has yet to write or reword are simulated here.`;
  return (
    <Panel title="The exact prompt" hint={hint}>
      {!prompts || !first || !shown ? (
        <p className="muted">It shows here once the study can be estimated.</p>
      ) : (
        <div className="loaded" aria-busy={stale}>
          {prompts.length > 1 && (
            <Notice>
              Answers are read from log-probabilities if the model gives them, and are sampled if not. One small call at
              launch finds out which, and the prompts differ a little.
            </Notice>
          )}
          <div className="filters">
            <Select
              label="Prompt in"
              value={shown.arm}
              options={first.arms.map(({ arm }) => arm)}
              onChange={(arm) => choose({ ...chosen, arm })}
            />
            {prompts.length > 1 && (
              <Select
                label="If answers are"
                value={first.method}
                options={prompts.map(({ method }): Option => [method, METHODS[method]])}
                onChange={(method) => choose({ ...chosen, method })}
              />
            )}
          </div>
          {shown.calls.map(({ speaker, outcome, model, isRead, tools, messages }, index) => (
            <div key={index} className="stack tight">
              <h3>
                To {speaker}, for {outcome ?? "a reply"}
              </h3>
              <p className="hint">
                {model} · {METHODS[isRead ? "logprobs" : "sample"].toLowerCase()}
                {tools > 0 && ` · with ${counted(tools, "tool")}`}
              </p>
              <Messages messages={messages} />
            </div>
          ))}
        </div>
      )}
    </Panel>
  );
}
