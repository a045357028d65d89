import { z } from "zod";
// Finds out what a model takes, by the same steps as a run's first calls, and says it in words.
import type { Completion, Question } from "./call";
import type { Request } from "./dialect";
import type { Failure } from "./failure";
import { SYSTEM_ROLE } from "./fixed";
import type { Provider } from "./provider";
import { type Format, formatSchema } from "./quirks";
import { logprobsQuestion } from "./readings";
import { unwrap } from "./unwrap";

export const capabilitiesSchema = z.object({
  format: formatSchema,
  temperature: z.boolean(),
  systemRole: z.boolean(),
  thinks: z.boolean().describe("Whether it reasons even when asked to reason as little as it can."),
  logprobs: z.boolean(),
});
export type Capabilities = z.output<typeof capabilitiesSchema>;

const FORMATS: Record<Format, string> = {
  json_schema: "a JSON schema",
  json_object: "JSON mode but no schema",
  plain: "no answer format",
};

/** A few words that are sent as a game's questions are, so the model shows what it takes. */
export function sampleQuestion(model: string, { temperature = 0, maxTokens = 32 } = {}): Question<unknown> {
  return {
    model,
    place: { step: 0, seat: model, path: "tryout" },
    messages: [
      { role: "system", parts: ["Answer in JSON."] },
      { role: "user", parts: ['Reply with the JSON object {"ok": true}.'] },
    ],
    temperature,
    maxTokens,
    kind: "connection_test",
    schema: () => ({
      type: "object",
      properties: { ok: { type: "boolean" } },
      required: ["ok"],
      additionalProperties: false,
    }),
    check: (value) => ({ valid: true, value }),
    simulate: () => ({ ok: true }),
  };
}

/** There is no retry, but to give more room for reasoning. */
async function put(
  provider: Provider,
  question: Question<unknown>,
  halt: AbortSignal,
): Promise<(Completion & Request) | Failure> {
  const sent = provider.withRoom(question, {});
  const outcome = await provider.complete(sent, 0, halt);
  const lackedRoom = "fault" in outcome && provider.withRoom(question, {}).maxTokens > sent.maxTokens;
  return lackedRoom ? put(provider, question, halt) : outcome;
}

/** Two small calls: one for an answer in JSON, and one for a reading. */
export async function findCapabilities(
  provider: Provider,
  model: string,
  halt: AbortSignal,
): Promise<Capabilities | Failure> {
  const sample = sampleQuestion(model);
  const answer = await put(provider, sample, halt);
  if ("fault" in answer) return answer;
  const question = logprobsQuestion(model);
  const reading = await put(provider, question, halt);
  if ("fault" in reading && reading.fault !== "refused") return reading;
  const read = "fault" in reading ? undefined : unwrap(reading.reply);
  const checked = read?.valid ? question.check(read.value) : undefined;
  const { format, dropped, reasoningEffort } = answer.settings;
  return {
    format: format ?? "plain",
    temperature: !dropped.includes("temperature"),
    systemRole: !dropped.includes(SYSTEM_ROLE),
    thinks: provider.thinks(sample) || (reasoningEffort ?? "none") !== "none",
    logprobs: Boolean(checked?.valid && checked.value),
  };
}

export function describeCapabilities({ format, temperature, systemRole, thinks, logprobs }: Capabilities): string {
  return [
    `It takes ${FORMATS[format]}, ${temperature ? "a" : "no"} temperature and ${systemRole ? "a" : "no"} system message.`,
    thinks ? "Its reasoning can't be turned off, so calls leave room for it." : "It answers with no reasoning.",
    `It gives ${logprobs ? "" : "no "}log-probabilities.`,
  ].join(" ");
}
