import type { TournamentInput } from "@ceteris/features/tournament";
import type { ReactNode } from "react";
import { call } from "../../api";
import { counted } from "../../format";
import { paths } from "../../navigation/paths";
import { EstimateFigures, LaunchPanel, useEstimate } from "../../runs";
import { Bullets } from "../../ui";
import { lineUpLabel } from "./words";

export function StartPanel({ draft, onStarted }: { draft: TournamentInput; onStarted(): void }): ReactNode {
  return (
    <LaunchPanel
      estimating={useEstimate(JSON.stringify(draft), () => call("POST /api/drafts/tournament", { body: draft }))}
      figures={({ estimate, lineUps }) => (
        <>
          <EstimateFigures estimate={estimate} budget={draft.budgetUsd} />
          <details>
            <summary>{counted(lineUps.length, "line-up")} on each deal</summary>
            <Bullets lines={lineUps.map(lineUpLabel)} />
          </details>
        </>
      )}
      action="Launch the tournament"
      launch={async () =>
        paths.tournament((await call("POST /api/tournaments", { body: draft, query: { new: true } })).name)
      }
      onLaunched={onStarted}
    />
  );
}
