import { type Random, seededRandom } from "@ceteris/stats";
import { freeText, instanceOf, type Schema } from "./instance";
import type { StandInOptions } from "./options";

export interface ChatRequest {
  model: string;
  temperature?: number;
  messages: { role: string; content: string | null }[];
  tools?: { function: { name: string } }[];
  response_format?: { type: string; json_schema?: { schema: Schema } };
  [parameter: string]: unknown;
}

export function promptOf({ messages }: ChatRequest): string {
  return messages.map(({ role, content }) => `[${role}]\n${content}\n`).join("");
}

/** Without an enforced schema, it obeys one at the end of the prompt, as a capable model would. */
function schemaOf(request: ChatRequest): Schema | undefined {
  const enforced = request.response_format?.json_schema?.schema;
  if (enforced) return enforced;
  const lastLine = request.messages.at(-1)?.content?.split("\n").at(-1) ?? "";
  const stated = /schema: (\{.*\})$/.exec(lastLine)?.[1];
  return stated ? JSON.parse(stated) : undefined;
}

/** A choice of which the line names no option, such as a role, is left as it is. */
function narrowed(schema: Schema, prompt: string): Schema {
  const offered = new Set(prompt.slice(prompt.lastIndexOf("\nAnswer: ")).split(/\W+/));
  const statements = [...offered].filter((word) => /^s\d+$/.test(word));
  return JSON.parse(JSON.stringify(schema), (key, value) => {
    if (key === "statement") return { enum: statements };
    if (key === "anyOf") return value.filter(({ properties }: Schema) => properties?.statement?.enum?.length !== 0);
    if (value?.required) {
      const isAsked = ([name]: [string, unknown]): boolean => value.required.includes(name) || offered.has(name);
      return { ...value, properties: Object.fromEntries(Object.entries(value.properties).filter(isAsked)) };
    }
    const named = key === "enum" ? value.filter((option: string) => offered.has(option)) : [];
    return named.length > 0 ? named : value;
  });
}

function speakerOf(marker: string, prompt: string): string | undefined {
  if (!marker || !prompt.includes(marker)) return undefined;
  return [...prompt.slice(0, prompt.indexOf(marker)).matchAll(/\bP\d+\b/g)].at(-1)?.[0];
}

export function answerTo(request: ChatRequest, prompt: string, options: StandInOptions, chance: Random): string {
  if (options.reply) return options.reply;
  const schema = schemaOf(request);
  const heard = options.unheard ? prompt.replaceAll(options.unheard, "") : prompt;
  const random = options.fixed ? seededRandom(heard, JSON.stringify(schema ?? null)) : chance;
  if (!schema) return options.text || freeText(random);
  return JSON.stringify(
    instanceOf(options.legal ? narrowed(schema, prompt) : schema, random, {
      favoured: speakerOf(options.marker, prompt),
      text: options.text,
    }),
  );
}

/** The first token's chances. The choices are those that the prompt's end offers, or else Yes and No. */
export function logprobsFor(prompt: string, { coverage, disliked }: StandInOptions): object {
  const end = prompt.slice(-600);
  const letters = /letter alone\.\n$/.test(end) ? Array.from(end.matchAll(/^([A-T]): /gm), (match) => match[1]) : null;
  const labels = letters ?? /Answer (.+)\.\n$/.exec(end)?.[1]?.split(/, | or /) ?? ["Yes", "No"];
  const random = seededRandom(prompt);
  const penalty = disliked && prompt.includes(disliked) ? 2 : 0;
  const weights = labels.map((_, index) => Math.exp(0.3 * random.normal() - (index === 0 ? penalty : 0)));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const top_logprobs = [
    ...labels.map((token, index) => ({ token, logprob: Math.log((coverage * (weights[index] as number)) / total) })),
    { token: "Well", logprob: Math.log(1 - coverage) },
  ].sort((a, b) => b.logprob - a.logprob);
  return { content: [{ ...top_logprobs[0], top_logprobs }] };
}

/** An agent that has tools calls one of them in about half of its replies. */
export function toolCallsFor(
  { tools, response_format }: ChatRequest,
  prompt: string,
  { disliked }: StandInOptions,
): object[] {
  const random = seededRandom(prompt, "tools");
  if (!tools || response_format || (disliked && prompt.includes(disliked)) || random.float() < 0.5) return [];
  return [{ id: "call-1", type: "function", function: { name: random.pick(tools).function.name, arguments: "{}" } }];
}
