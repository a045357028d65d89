import type { ReactNode } from "react";
import { call, type Input } from "../api/client";
import { useApi } from "../api/queries";
import { billed, counted, money } from "../format";
import { Form, type Values } from "../forms/form";
import { BudgetInput, CountInput, Modal } from "../ui";
import type { Run } from "./run";

type Changes = Input<"POST /api/runs/{id}/resume">["body"];

export interface Extension {
  description: string;
  /** Asks for the new size, under the name `games`. */
  field: ReactNode;
  /** For a run that is not extended by resuming it. */
  send?(changes: Changes): Promise<unknown>;
}

interface Props {
  run: Run;
  concurrency?: number;
  /** Makes it the dialog that extends the run. */
  extend?: Extension;
  onClose(): void;
}

const RESUMING = "It goes on from where it stopped. No answered call is paid for twice.";

function WhatIsLeft({ id }: { id: string }): ReactNode {
  const { data, isPending } = useApi("GET /api/runs/{id}/estimate", { id });
  if (!data) return isPending && <p className="muted">Estimating what is left…</p>;
  const { callsLeft, costLeftUsd } = data;
  return (
    <p>
      About {counted(callsLeft, "model call")} to go{costLeftUsd !== null && `, for about ${money(costLeftUsd)}`}.
    </p>
  );
}

export function ResumeDialog({ run: { id, spend }, concurrency, extend, onClose }: Props): ReactNode {
  const title = extend ? "Extend" : "Resume";
  const budgetUsd = spend.sharedWith ? null : spend.budgetUsd;
  const empty = spend.sharedWith ? `spends from the budget of ${spend.sharedWith.name}` : "means no limit";
  function send({ number }: Values): Promise<unknown> {
    // Only what was changed is sent: a follow-up that is sent any budget stops sharing its study's.
    const body: Changes = { games: number("games") };
    if ((number("budgetUsd") ?? null) !== budgetUsd) body.budgetUsd = number("budgetUsd") ?? null;
    if (number("concurrency") !== concurrency) body.concurrency = number("concurrency");
    return extend?.send?.(body) ?? call("POST /api/runs/{id}/resume", { id, body });
  }
  return (
    <Modal title={title} description={extend?.description ?? RESUMING} onClose={onClose}>
      {!extend && <WhatIsLeft id={id} />}
      <Form action={title} send={send} onSent={onClose}>
        {extend?.field}
        <BudgetInput
          help={`For the whole run; empty ${empty}. Spent so far: ${billed(spend)}.`}
          defaultValue={budgetUsd ?? ""}
        />
        {concurrency !== undefined && (
          <CountInput
            label="Concurrency"
            help="Model calls in flight, per provider."
            name="concurrency"
            required
            defaultValue={concurrency}
          />
        )}
      </Form>
    </Modal>
  );
}
