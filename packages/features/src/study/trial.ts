import { isKnownToRead, modelsToRead, type StudySpec, withMethod } from "@ceteris/experiment";
import { nowhere, refuse } from "@ceteris/input";
import { type CallRecord, entryOf, givesLogprobs, type Journal, localBudget, modelOf } from "@ceteris/models";
import { type Context, LAUNCH } from "@ceteris/runner";

export interface Trial {
  spec: StudySpec;
  /** They were paid for, so they go into the study's journal once it exists. */
  calls: CallRecord[];
  setAside: CallRecord[];
  /** What may have been billed besides. */
  possibleUsd: number;
}

/** Settles a new study's method, by asking each model for log-probabilities once. One method serves all its models. */
export async function tryModels({ gateway }: Context, spec: StudySpec): Promise<Trial> {
  const { seed, entries, prices, budgetUsd } = spec;
  const budget = localBudget({ capUsd: budgetUsd ?? Number.POSITIVE_INFINITY, spentUsd: 0 });
  const [calls, setAside]: [CallRecord[], CallRecord[]] = [[], []];
  const settled = (as: StudySpec): Trial => ({ spec: as, calls, setAside, possibleUsd: budget.possibleUsd() });
  if (spec.read !== "auto" && spec.read !== "logprobs") return settled(spec);
  const journal: Journal = {
    find: () => undefined,
    async write(call) {
      calls.push(call);
      return call;
    },
    setAside: async (call) => void setAside.push(call),
  };

  async function obstacleIn(model: string): Promise<string | null> {
    if (isKnownToRead(modelOf(model, spec))) return null;
    if ((entryOf(model, spec)?.reasoning ?? "off") !== "off") return "reasons first, so its first token is no answer";
    const { signal } = new AbortController();
    const line = gateway.open({ run: LAUNCH, seed, concurrency: 1, entries, prices, budget, signal });
    const reads = await givesLogprobs(line.asker({ branch: LAUNCH, journal, urgent: true }), model).finally(line.close);
    return reads ? null : "gives no log-probabilities for the first token of an answer";
  }

  for (const model of modelsToRead(spec)) {
    const obstacle = await obstacleIn(model);
    if (!obstacle) continue;
    if (spec.read === "auto") return settled(withMethod(spec, "sample"));
    const spent = [...calls, ...setAside].reduce((sum, { costUsd }) => sum + (costUsd ?? 0), 0);
    const bill = spent > 0 ? ` Finding that out cost US$${spent.toPrecision(2)}.` : "";
    refuse(nowhere, ["read"], `${model} ${obstacle}. Use another model, or "read: sample".${bill}`);
  }
  return settled(withMethod(spec, "logprobs"));
}
