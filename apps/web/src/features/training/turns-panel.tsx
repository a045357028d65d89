import type { Candidate, Drawn, TrainingDetail } from "@ceteris/features/training";
import type { ReactNode } from "react";
import { useApi } from "../../api";
import { label } from "../../format";
import { useUrlState } from "../../navigation/url-state";
import { Empty, Loaded, Pager, Panel, Select } from "../../ui";
import { type Line, RefinedTurn } from "../../viewer";

const REFRESH_MS = 10_000;

function candidateLines(drawn: Drawn | null): Line[] {
  const lines = (candidates: readonly Candidate[] | undefined, source: string[]): Line[] =>
    (candidates ?? []).map(({ text, reward, parrots, faults }) => ({
      text,
      reward,
      tags: [...source, ...(parrots ? ["Parrots"] : []), ...(faults?.length === 0 ? ["Passes the gate"] : [])],
      note: faults?.length ? `The gate refuses it. ${faults.join(" ")}` : undefined,
    }));
  const all = [...lines(drawn?.trained, ["Trained"]), ...lines(drawn?.untrained, ["Before GRPO"])];
  return [...all, ...lines(drawn?.training, [])].sort((a, b) => Number(b.reward) - Number(a.reward));
}

/** A refiner's collected turns, one at a time. */
export function TurnsPanel({ training: { name, run } }: { training: TrainingDetail }): ReactNode {
  const url = useUrlState();
  const of = url.text("turns") === "training" ? "training" : "held-out";
  const query = useApi(
    "GET /api/training/{name}/turns",
    { name, query: { of, page: url.whole("turn"), pageSize: 1 } },
    { keep: true, refresh: () => run.status === "running" && REFRESH_MS },
  );
  return (
    <Panel
      title="Turns"
      hint="A turn that is trained on shows the last candidates drawn for it. The follower heard the base utterance."
    >
      <div className="filters">
        <Select
          label="Turns that are"
          value={of}
          options={[
            ["held-out", "Held out"],
            ["training", "Trained on"],
          ]}
          onChange={(turns) => url.set({ turns, turn: null })}
        />
      </div>
      <Loaded query={query}>
        {(page) => (
          <>
            <Pager of={page} onPage={(turn) => url.set({ turn }, "replace")} />
            {page.items.length === 0 && <Empty title="No turn here">They show once every game has been played.</Empty>}
            {page.items.map(({ game, position, speaker, backend, base, drawn, ...turn }) => (
              <div key={`${game} ${position}`}>
                <p className="hint">
                  {label(game)}: {speaker}, played by {backend}.{!drawn && " The refiner has not been run on it."}
                </p>
                <RefinedTurn
                  {...turn}
                  lines={[{ text: base, reward: drawn?.baseReward, tags: ["Base"] }, ...candidateLines(drawn)]}
                />
              </div>
            ))}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
