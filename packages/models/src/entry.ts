import { z } from "zod";

/** Parameters that an entry can't set, because the request or the budget depends on them, with the reason. */
const FIXED_PARAMETERS: Readonly<Record<string, readonly string[]>> = {
  "is the entry's own model": ["model", "models"],
  "is made by the study": ["messages", "system", "prompt", "tools", "response_format", "output_config", "stream"],
  'follows the study\'s "read"': ["logprobs", "top_logprobs"],
  'is set with "maxTokens"': ["max_tokens", "max_completion_tokens", "max_output_tokens", "n_predict", "num_predict"],
  'is set with "temperature", beside "params"': ["temperature"],
  'is set with "tier"': ["service_tier"],
  'would pay for answers that are not used. Use "replicates"': ["n", "best_of"],
};

const paramsSchema = z.record(z.string(), z.unknown()).check(({ value, issues }): void => {
  for (const [why, names] of Object.entries(FIXED_PARAMETERS))
    for (const name of names.filter((each) => Object.hasOwn(value, each)))
      issues.push({ code: "custom", input: value, path: [name], message: `can't be a parameter: it ${why}` });
});

export const entrySchema = z.strictObject({
  model: z.string().min(1).max(200).describe("As provider/model."),
  as: z.string().min(1).max(200).optional().describe("Its name in results. The model's own by default."),
  reasoning: z
    .enum(["off", "low", "medium", "high"])
    .default("off")
    .describe("How hard it thinks first. Off is as little as the model allows."),
  temperature: z.number().min(0).max(2).optional().describe("In place of the study's, in whatever part it has."),
  maxTokens: z.int().min(16).max(200_000).optional().describe("The longest reply allowed, reasoning included."),
  tier: z.literal("flex").optional().describe("OpenAI's slower tier, at half the price."),
  params: paramsSchema.optional().describe("More parameters, which go into each request as they are."),
});

/** A model with settings of its own. One model may be entered twice, under two names. */
export const modelEntrySchema = entrySchema.required({ as: true });
export type ModelEntry = z.output<typeof modelEntrySchema>;

export const entriesSchema = z.array(entrySchema).max(64) as z.ZodType<ModelEntry[], z.input<typeof entrySchema>[]>;

/**
 * Describes a place where a model is named. An entry that is written there is moved to the run's list before the run is
 * parsed, so what is read is always a name.
 */
export function orEntry(name: z.ZodString): z.ZodType<string, string> {
  return z.union([name, entrySchema]) as z.ZodType as z.ZodType<string, string>;
}

/** A run's settings, whose parts name a model or one of these entries. */
export interface WithEntries {
  entries?: readonly ModelEntry[];
}

export function entryOf(name: string, { entries }: WithEntries): ModelEntry | undefined {
  return entries?.find(({ as }) => as === name);
}

/** The `provider/model` that a name in a run stands for. */
export function modelOf(name: string, run: WithEntries): string {
  return entryOf(name, run)?.model ?? name;
}
