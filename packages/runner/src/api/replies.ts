import { namedObject } from "@ceteris/input";
import { callRecordSchema, placeSchema } from "@ceteris/models";
import { runStatusSchema } from "@ceteris/store";
import { z } from "zod";

export const pageSchema = <Item>(item: z.ZodType<Item>) =>
  z.object({ items: z.array(item), total: z.number(), page: z.number().describe("From 1."), pageSize: z.number() });
export type Page<Item> = z.output<ReturnType<typeof pageSchema<Item>>>;

/** The body of every reply whose status is 400 or more. */
export const refusalSchema = namedObject("Refusal", {
  error: z.object({
    code: z.string(),
    message: z.string(),
    field: z
      .object({
        path: z.array(z.union([z.string(), z.number()])).describe("Its keys and places, from the top of the request."),
        problem: z.string().describe("What is wrong with it."),
      })
      .optional()
      .describe("The setting at fault, if the fault lies in one."),
  }),
});
export type Refusal = z.output<typeof refusalSchema>;

export const progressSchema = namedObject("Progress", {
  fraction: z.number().describe("From 0 to 1. The total is a forecast until every baseline has been played."),
  gamesDone: z.number(),
  gamesPlanned: z.number(),
  replaysDone: z.number(),
  replaysPlanned: z.number(),
  tasks: z
    .object({ done: z.number(), planned: z.number() })
    .optional()
    .describe("Set for a run of tasks, which has no games or replays."),
  failed: z.number(),
  secondsLeft: z.number().nullable(),
  callsPerSecond: z.number().nullable(),
  activity: z
    .object({
      inFlight: z.number(),
      overdue: z.number().describe("Those of them that have taken far longer than the model's answers do."),
      waiting: z.number(),
      limit: z.number(),
      waitingFor: z.enum(["rate_limit", "outage"]).nullable(),
      retryAt: z.string().nullable(),
      preparing: z.string().nullable().describe("What is being done to get an `hf/` model ready."),
    })
    .nullable()
    .describe("What this process is doing for the run; null when it is not working on it."),
});
export type Progress = z.output<typeof progressSchema>;

export const spendSchema = namedObject("Spend", {
  costUsd: z
    .number()
    .nullable()
    .describe(
      "What providers are known to have billed. A study's includes the follow-ups (what-ifs, traces, validations and gate tests) that spend from its budget. Null when any call had no known price.",
    ),
  possibleUsd: z
    .number()
    .nullable()
    .describe(
      "What they may have billed besides, for calls in flight and for those whose reply never came. Null as above.",
    ),
  budgetUsd: z.number().nullable().describe("The cap on the sum of those two."),
  ownUsd: z
    .number()
    .nullable()
    .describe("The part of `costUsd` that is the run's own calls. The tokens below are theirs."),
  apartUsd: z.number().describe("What its follow-ups cost under budgets of their own. It is no part of `costUsd`."),
  sharedWith: z
    .object({ name: z.string(), usedUsd: z.number() })
    .nullable()
    .describe("For a follow-up, the run whose budget it spends from, and how much of that is spent or held."),
  promptTokens: z.number(),
  cachedTokens: z.number(),
  completionTokens: z.number(),
});
export type Spend = z.output<typeof spendSchema>;

/** What a what-if, a trace or a gate test would take in all. */
export const followUpEstimateSchema = namedObject("FollowUpEstimate", {
  calls: z.number(),
  costUsd: z.number().nullable().describe("With no cache and little reasoning. Null when a price is unknown."),
  /** The budget that it would share, if there is one. */
  shared: z.object({ name: z.string(), leftUsd: z.number() }).nullable(),
});
export type FollowUpEstimate = z.output<typeof followUpEstimateSchema>;

export const runStateSchema = namedObject("RunState", {
  id: z.string(),
  kind: z.string(),
  name: z.string(),
  noun: z.string().describe("Its kind, in words."),
  parentId: z.string().nullable().describe("For a follow-up, the run that it was made from."),
  status: runStatusSchema,
  reason: z.string().optional().describe("Why it is paused."),
  simulated: z.boolean().describe("Whether any of its models is simulated."),
  createdAt: z.string(),
  modelCalls: z.number(),
  invalidAnswers: z.number(),
  progress: progressSchema,
  spend: spendSchema,
});
export type RunState = z.output<typeof runStateSchema>;

export const callDetailSchema = placeSchema
  .extend({
    ...callRecordSchema.omit({ place: true, digest: true, messages: true }).shape,
    messages: z.array(z.object({ role: z.string(), content: z.string().nullable() })),
  })
  .meta({ id: "CallDetail" });
export type CallDetail = z.output<typeof callDetailSchema>;
