import type { Estimate } from "@ceteris/experiment";
import type { ReactNode } from "react";
import { compact, count, duration, money } from "../format";
import { Bullets, Figures, Notice } from "../ui";

export function EstimateFigures({
  estimate,
  budget,
  notes = [],
}: {
  estimate: Estimate;
  budget: number | null | undefined;
  notes?: readonly string[];
}): ReactNode {
  const { costUsd, unpricedModels } = estimate;
  const cost = [...new Set([money(costUsd?.low ?? null), money(costUsd?.high ?? null)])].join(" – ");
  return (
    <>
      <Figures
        items={[
          ["Cost", cost],
          ["Time", duration(estimate.seconds)],
          estimate.replays > 0 ? ["Replays", count(estimate.replays)] : ["Games", count(estimate.games)],
          ["Calls", count(estimate.calls)],
          ["Tokens in", compact(estimate.promptTokens)],
          ["Tokens out", compact(estimate.completionTokens)],
        ]}
      />
      {notes.map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
      {unpricedModels.length > 0 && (
        <Notice tone="warn">
          No price is known for {unpricedModels.join(", ")}. Give one under Models to see the cost and hold a budget.
        </Notice>
      )}
      {costUsd && budget && costUsd.high > budget ? (
        <Notice tone="warn">This may cost more than the budget. It would pause at {money(budget)}.</Notice>
      ) : null}
      {costUsd && costUsd.high > 0 && !budget && (
        <Notice tone="warn">No budget is set, so nothing limits the spend.</Notice>
      )}
      <details>
        <summary>How this was estimated</summary>
        <Bullets lines={estimate.assumptions} />
      </details>
    </>
  );
}
