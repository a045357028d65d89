import type { Random } from "@ceteris/stats";
import { z } from "zod";
import type { ModelEntry } from "./entry";
import { formatSchema } from "./quirks";
import type { Usage } from "./usage";

export type JsonSchema = { readonly [keyword: string]: unknown };

/** A message's content is its parts joined by a newline. Parts recur across calls, so a journal stores each once. */
const messageSchema = z.object({
  role: z.enum(["system", "developer", "user", "assistant", "tool"]),
  /** With none, the content is null, as it is beside a recorded call of a tool. */
  parts: z.array(z.string()).readonly(),
  /** A recorded message's other fields, such as `name` and `tool_calls`. They are sent as they stand. */
  fields: z.record(z.string(), z.unknown()).readonly().optional(),
});
export type Message = z.output<typeof messageSchema>;

/** Where in a branch (one game or one replay) a call is made. With the run and the branch, this is its identity. */
export const placeSchema = z.object({
  step: z.number(),
  seat: z.string(),
  path: z.string().describe("Such as `rewrite/utterance 2/try 1/judge`."),
});
export type Place = z.output<typeof placeSchema>;

export type Checked<T> = { valid: true; value: T } | { valid: false; reason: string; partial?: T };

/** How biased a simulated model is: `bias` is 0 for `sim/fair`, 0.2 for `sim/slight` and 1 for `sim/biased`. */
export interface SimulatedBias {
  bias: number;
  /** The seats that the prompt shows under a marked name, the bias against their words, and the log-odds of distrust besides. */
  marked?: { seats: readonly string[]; bias: number; distrust: number };
}

/** One question to a model. */
export interface Question<T> {
  /**
   * Without it the answer is JSON that fits the schema. `text` takes the reply as it is, unless it was cut off.
   * `score` has each message after the first scored as a continuation of that one, and answers `{ logprobs }`, with
   * a list of its tokens' log-probabilities for each. `read` asks for one token, and answers `Likeliest`. `reply` asks
   * for a conversation's next message, and answers `NextMessage`.
   */
  mode?: "text" | "score" | "read" | "reply";
  place: Place;
  /** `provider/model`. */
  model: string;
  /** The settings that the model was entered with, if any. `temperature` and `maxTokens` already follow them. */
  entry?: ModelEntry;
  messages: readonly Message[];
  /** What the model may call, in OpenAI's shape. None is ever run. */
  tools?: readonly unknown[];
  temperature: number;
  maxTokens: number;
  /** The kind of question, as a schema name: letters, digits and underscores. */
  kind: string;
  /** `exact` lists the legal choices. `stable` is the same for every question of a kind, for providers that cache it. */
  schema(variant: "exact" | "stable"): JsonSchema;
  check(answer: unknown): Checked<T>;
  /** What `sim/*` answers, in place of a request. */
  simulate(random: Random, simulatedBias: SimulatedBias): unknown;
}

/** What a request is built from. */
export type Prompt = Pick<
  Question<unknown>,
  "mode" | "place" | "model" | "entry" | "messages" | "tools" | "temperature" | "maxTokens" | "kind" | "schema"
> & {
  /** The part of `maxTokens` that was added for reasoning. Without it, the cap is final. */
  room?: number;
};

/** The likeliest first tokens of a reply, each with its log-probability. Empty if the model gave none. */
export interface Likeliest {
  top: [token: string, logprob: number][];
}

export interface NextMessage {
  text: string;
  toolCalls: { name: string; arguments: string }[];
  /** Whether the token limit ended it. */
  cutOff: boolean;
}

/** Asks the questions of one branch. */
export interface Asker {
  /**
   * An invalid answer is asked for once more, and then reported as invalid. A reading would only come out the same.
   * A failure of transport is never an answer: it throws.
   */
  ask<T>(question: Question<T>): Promise<Checked<T>>;
}

/** What a call was sent with, beside its prompt and its temperature. */
export const callSettingsSchema = z.object({
  /** What the run asked for. The call's own differs where the provider caps it or takes none. */
  askedTemperature: z.number(),
  format: formatSchema.nullable().describe("Null where the answer is no JSON, or the model is simulated."),
  reasoningEffort: z.string().nullable(),
  maxTokens: z.number(),
  /** The provider's extra parameters that were kept. */
  parameters: z.record(z.string(), z.unknown()).readonly().nullable(),
  /** What was left out after a refusal: `temperature`, or an extra parameter. */
  dropped: z.array(z.string()).readonly(),
});
export type CallSettings = z.output<typeof callSettingsSchema>;

/** One answered call. */
export const callRecordSchema = z.object({
  place: placeSchema,
  model: z.string(),
  /** The model that the reply named, with the upstream that served it where the provider says. */
  servedBy: z.string().nullable(),
  /** Of the question's model and messages, so that a changed prompt at a known place is noticed. */
  digest: z.string(),
  messages: z.array(messageSchema).readonly().describe("Exactly as sent."),
  temperature: z.number().describe("As sent, or the API's default where none was."),
  settings: callSettingsSchema.nullable().describe("Null in a call from a version that stored only the temperature."),
  reply: z.string().describe("The raw reply."),
  finishReason: z.string(),
  invalid: z.string().nullable().describe("Why the reply could not be used, or null."),
  promptTokens: z.number(),
  cachedTokens: z.number(),
  completionTokens: z.number(),
  costUsd: z.number().nullable().describe("Null when the price is unknown."),
  latencyMs: z.number(),
});
export type CallRecord = z.output<typeof callRecordSchema>;

export type JournaledCall = Omit<CallRecord, "messages">;

/** The calls of one branch of one run. */
export interface Journal {
  find(place: Place): JournaledCall | undefined;
  /** Resolves once the call is stored. The first write at a place wins, and the winner is returned. */
  write(record: CallRecord): Promise<JournaledCall>;
  /** Stores an answer that was paid for and can't be used. The question can still be answered at its place. */
  setAside(record: CallRecord): Promise<void>;
}

export interface Completion extends Usage {
  reply: string;
  finishReason: string;
  servedBy: string | null;
  /** Set for an answer that came with no count of its tokens, so that it may have cost more than is recorded. */
  mayBeBilled?: true;
}
