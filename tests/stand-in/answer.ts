import { type Random, seededRandom } from "@ceteris/stats";
import { freeText, instanceOf, type Schema } from "./instance";
import type { StandInOptions } from "./options";

export interface ChatRequest {
  model: string;
  messages: { role: string; content: string }[];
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
  const lastLine = request.messages.at(-1)?.content.split("\n").at(-1) ?? "";
  const stated = /schema: (\{.*\})$/.exec(lastLine)?.[1];
  return stated ? JSON.parse(stated) : undefined;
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
    instanceOf(schema, random, { favoured: speakerOf(options.marker, prompt), text: options.text }),
  );
}
