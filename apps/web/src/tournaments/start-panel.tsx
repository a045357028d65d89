import type { TournamentInput } from "@ceteris/study/tournament";
import { LoaderCircle, Play } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useAction, useApi } from "../api/queries";
import { counted } from "../format/numbers";
import { EstimateFigures } from "../launch/estimate-figures";
import { Panel } from "../ui/panel";
import { useSettled } from "../ui/settled";
import { Failure, Loading } from "../ui/states";
import { tournamentPath } from "./paths";
import { lineUpLabel } from "./words";

export function StartPanel({ draft, onStarted }: { draft: TournamentInput; onStarted(): void }): ReactNode {
  const router = useRouter();
  const text = JSON.stringify(draft);
  const settled = useSettled(text, 400);
  const plan = useApi("POST /api/drafts/tournament", { body: JSON.parse(settled) as TournamentInput }, { keep: true });
  const launch = useAction("POST /api/tournaments");
  const stale = settled !== text || plan.isPlaceholderData || plan.isPending;

  function start(): void {
    launch.mutate(
      { body: draft },
      {
        onSuccess({ name }): void {
          onStarted();
          router.push(tournamentPath(name));
        },
      },
    );
  }

  return (
    <Panel
      title="Before you spend"
      hint="An estimate, which follows the form."
      actions={stale && <LoaderCircle className="spin muted" />}
    >
      {plan.error ? (
        <Failure error={plan.error} />
      ) : plan.data ? (
        <>
          <EstimateFigures estimate={plan.data.estimate} budget={draft.budgetUsd} />
          <details>
            <summary>{counted(plan.data.lineUps.length, "line-up")} on each deal</summary>
            <ul className="hint bullets">
              {plan.data.lineUps.map(lineUpLabel).map((line) => (
                <li key={line}>{line}</li>
              ))}
            </ul>
          </details>
        </>
      ) : (
        <Loading />
      )}
      {JSON.stringify(launch.variables?.body) === text && <Failure error={launch.error} />}
      <div className="row">
        <button
          type="button"
          className="button primary"
          // Nothing is spent until the estimate on screen is this very tournament's.
          disabled={stale || plan.isError || launch.isPending || launch.isSuccess}
          onClick={start}
        >
          <Play /> Launch the tournament
        </button>
      </div>
    </Panel>
  );
}
