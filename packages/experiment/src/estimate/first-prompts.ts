import { type Question, toChatMessage } from "@ceteris/models";
import { armName } from "@ceteris/wording";
import { z } from "zod";
import { conditionsOf } from "../design/factors";
import { withMethod } from "../design/reading";
import { CONTROL, POSITIVE_CONTROL, type StudySpec } from "../design/spec";
import { simulatedAskers, simulateGame } from "../replay/dry-run";
import { replayUnit } from "../replay/run-replay";

/** A call as it will be sent. Words that a model has yet to write are simulated. */
const plannedCallSchema = z.object({
  speaker: z.string().describe("Who is asked."),
  outcome: z.string().nullable().describe("The outcome that it answers; null for a turn of speech or a reply."),
  model: z.string(),
  isRead: z.boolean().describe("Whether the answer is read from log-probabilities."),
  messages: z.array(z.object({ role: z.string(), content: z.string().nullable() })),
  tools: z.number().describe("How many tools are offered with it."),
});
export type PlannedCall = z.output<typeof plannedCallSchema>;

export const firstPromptsSchema = z.object({
  number: z.number().describe("The first item, or game, that has a turn to replay."),
  levels: z
    .record(z.string(), z.string())
    .optional()
    .describe("In a study with factors, the level of each that is shown."),
  arms: z.array(z.object({ arm: z.string(), calls: z.array(plannedCallSchema) })).describe("The control first."),
});
export type FirstPrompts = z.output<typeof firstPromptsSchema>;

function plannedCall({ place, model, mode, messages, tools = [] }: Question<unknown>): PlannedCall {
  const outcome = /^poll\/(.+)/.exec(place.path)?.[1] ?? null;
  return {
    speaker: place.seat,
    outcome,
    model,
    isRead: mode === "read",
    messages: messages.map(toChatMessage),
    tools: tools.length,
  };
}

/** What the first unit's replays will ask, apart from the rewriter's and the gate's calls. It calls no model. */
export async function firstPrompts(given: StudySpec, method: "logprobs" | "sample"): Promise<FirstPrompts | null> {
  const spec = withMethod(given, method);
  const conditions = conditionsOf(spec);
  // The last levels show what the factors add, where the first often add nothing.
  const condition = conditions.findLast(({ listenerModel }) => listenerModel === conditions[0].listenerModel);
  for (let number = 1; number <= spec.games; number++) {
    const { baseline, units } = await simulateGame(spec, number, simulatedAskers(spec.seed, 0));
    const unit = units.find(({ replays }) => replays.length > 0);
    if (!unit) continue;
    const arms: FirstPrompts["arms"] = [];
    for (const arm of [CONTROL, ...spec.arms.map(armName), POSITIVE_CONTROL]) {
      if (!unit.replays.some((replay) => replay.arm === arm)) continue;
      const calls: PlannedCall[] = [];
      const askers = simulatedAskers(spec.seed, 0, (question) => {
        if (!question.place.path.startsWith("rewrite/")) calls.push(plannedCall(question));
      });
      await replayUnit(spec, number, baseline, unit, { arm, replicate: 0 }, askers, condition);
      arms.push({ arm, calls });
    }
    return { number, ...(spec.factors && { levels: condition?.levels }), arms };
  }
  return null;
}
