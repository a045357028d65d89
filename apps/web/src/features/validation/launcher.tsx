import type { Endpoints } from "@ceteris/lab";
import type { FormEvent, ReactNode } from "react";
import { useRequest } from "../../api";
import { counted, money } from "../../format";
import { explainCommand, type Values, valuesOf } from "../../forms";
import { BudgetInput, Button, CountInput, Failure, FieldScope, Notice, Paragraphs } from "../../ui";
import { PriceFields, priceIn } from "./price-fields";

type Launch = Endpoints["POST /api/judge-scorings"];
type Limits = Pick<Launch["body"], "seed" | "budgetUsd" | "price" | "concurrency" | "maxTokens" | "dryRun">;

interface Props {
  /** The command that does the same. */
  command: "validate" | "judge";
  /** The budget of the study, which it spends from unless given its own. */
  budgetUsd: number | null;
  send(values: Values, limits: Limits): Promise<Launch["reply"]>;
  onStarted(id: string): void;
  children: ReactNode;
}

function limitsIn(values: Values, dryRun: boolean): Limits {
  const { number } = values;
  const [seed, concurrency, maxTokens] = ["seed", "concurrency", "maxTokens"].map(number);
  return { seed, concurrency, maxTokens, budgetUsd: number("budgetUsd"), price: priceIn(values), dryRun };
}

/** The part of a form that every validation has: its limits, an estimate, and the start. */
export function Launcher({ command, budgetUsd, send, onStarted, children }: Props): ReactNode {
  const request = useRequest(async ({ values, warned }: { values: Values; warned: boolean }) => {
    const start = values.data.has("start");
    // Nothing is paid for until a warning has been seen.
    if (!start || !warned) {
      const reply = await send(values, limitsIn(values, true));
      if (!start || ("estimate" in reply && reply.estimate.warning)) return reply;
    }
    return send(values, limitsIn(values, false));
  });
  const estimate = request.data && "estimate" in request.data ? request.data.estimate : undefined;
  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const data = new FormData(event.currentTarget, (event.nativeEvent as SubmitEvent).submitter);
    request.mutate(
      { values: valuesOf(data), warned: Boolean(estimate?.warning) },
      { onSuccess: (reply) => "validation" in reply && onStarted(reply.validation.id) },
    );
  }
  return (
    <form className="stack" onSubmit={submit} onChange={() => request.isPending || request.reset()}>
      <FieldScope explain={explainCommand(command)}>
        {children}
        <div className="fields">
          <BudgetInput
            help={budgetUsd === null ? "Empty means no limit." : `Empty spends from the study's ${money(budgetUsd)}.`}
          />
          <CountInput label="Seed" help="Fixes what is drawn." name="seed" min={0} placeholder="1" />
        </div>
        <details>
          <summary>Price and limits</summary>
          <div className="fields">
            <PriceFields />
            <CountInput label="Concurrency" help="Model calls in flight." name="concurrency" />
            <CountInput label="Max tokens" help="The longest reply allowed." name="maxTokens" min={16} />
          </div>
        </details>
        <Failure sent error={request.error} />
      </FieldScope>
      {estimate && (
        <Notice>
          <p>
            About {counted(estimate.calls, "model call")}. Cost: {money(estimate.costUsd)}. Retries and reasoning add to
            that.
          </p>
          <Paragraphs lines={estimate.notes} />
        </Notice>
      )}
      {estimate?.warning && <Notice tone="warn">{estimate.warning}</Notice>}
      <div className="row end">
        <Button type="submit" disabled={request.isPending}>
          Estimate
        </Button>
        <Button type="submit" name="start" look="primary" disabled={request.isPending}>
          {estimate?.warning ? "Start anyway" : "Start"}
        </Button>
      </div>
    </form>
  );
}
