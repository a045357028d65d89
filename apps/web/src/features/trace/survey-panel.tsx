import type { TraceDetail } from "@ceteris/features/trace";
import type { ReactNode } from "react";
import { call, useApi } from "../../api";
import { counted } from "../../format";
import { Form, type Values } from "../../forms";
import { FollowUpCost, isUnfinished } from "../../runs";
import { BudgetInput, Notice, Panel } from "../../ui";

/** Says what a trace lacks, and starts the surveys for it. */
export function SurveyPanel({ detail: { source, run, answers, moments } }: { detail: TraceDetail }): ReactNode {
  const needed = moments.some(({ unasked, hidden }) => unasked.some((seat) => !hidden.includes(seat)));
  const place = { run: source.name, game: source.game };
  const replay = source.replay ?? undefined;
  const estimate = useApi("POST /api/traces/{run}/{game}/estimate", { ...place, body: { replay } }, { enabled: !run });
  const send = ({ number }: Values): Promise<unknown> =>
    call("POST /api/traces/{run}/{game}", { ...place, body: { replay, budgetUsd: number("budgetUsd") } });
  const state = `On record: ${counted(answers.held, "answer")}. Still to ask: ${counted(answers.unasked, "answer")}, at one call each to the model that played the seat. No survey enters a player's history.${needed ? "" : " Only the hidden players' answers are missing, and no figure below needs them."}`;
  if (run && isUnfinished(run)) return <Notice>{state}</Notice>;
  return (
    <Panel title="Surveys" hint={state}>
      <Form action="Survey the players" send={send}>
        <div className="fields">
          <BudgetInput
            help={`Empty spends from the budget of ${source.name}.`}
            placeholder="Shared"
            defaultValue={run && !run.spend.sharedWith ? (run.spend.budgetUsd ?? "") : ""}
          />
        </div>
        {!run && <FollowUpCost estimate={estimate.data} />}
      </Form>
    </Panel>
  );
}
