import type { Endpoints } from "@ceteris/lab";
import type { FormEvent, ReactNode } from "react";
import { money } from "../format/numbers";
import { Field } from "../ui/fields";
import { Modal } from "../ui/modal";
import { Failure } from "../ui/states";

type Changes = Endpoints["POST /api/studies/{name}/resume"]["body"];

interface Props {
  title: "Resume" | "Extend";
  /** The settings that may change, as they stand. */
  current: Changes;
  spent: number | null;
  request: { isPending: boolean; error: Error | null };
  onSubmit(changes: Changes): void;
  onClose(): void;
}

const DESCRIPTIONS = {
  Resume: "It goes on from where it stopped. No answered call is paid for twice.",
  Extend: "Play more games with the same arms. Adding games after seeing the effects is recorded with the results.",
};

export function ResumeDialog({ title, current, spent, request, onSubmit, onClose }: Props): ReactNode {
  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const values = [...new FormData(event.currentTarget)].map(
      ([key, text]) => [key, text === "" ? null : Number(text)] as const,
    );
    onSubmit(Object.fromEntries(values.filter(([key, value]) => value !== current[key as keyof Changes])));
  }
  return (
    <Modal title={title} description={DESCRIPTIONS[title]} onClose={onClose}>
      <form className="stack" onSubmit={submit}>
        {current.games !== undefined && (
          <Field label="Games in all" help={`It has ${current.games} now.`}>
            {(control) => (
              <input
                {...control}
                name="games"
                type="number"
                required
                min={Number(current.games) + 1}
                defaultValue={Number(current.games) + 10}
              />
            )}
          </Field>
        )}
        <Field label="Budget (US$)" help={`For the whole run; empty means no limit. Spent so far: ${money(spent)}.`}>
          {(control) => (
            <input
              {...control}
              name="budgetUsd"
              type="number"
              min={0}
              step="any"
              defaultValue={current.budgetUsd ?? ""}
            />
          )}
        </Field>
        {current.concurrency !== undefined && (
          <Field label="Concurrency" help="Model calls in flight, per provider.">
            {(control) => (
              <input
                {...control}
                name="concurrency"
                type="number"
                required
                min={1}
                defaultValue={current.concurrency}
              />
            )}
          </Field>
        )}
        <Failure error={request.error} />
        <div className="row end">
          <button type="submit" className="button primary" disabled={request.isPending}>
            {title}
          </button>
        </div>
      </form>
    </Modal>
  );
}
