// How a model is told how hard to think, and how many tokens it needs if it thinks all the same.
import { z } from "zod";
import type { Question } from "./call";
import { nameAtProvider, providerOf } from "./providers";
import { isSampling } from "./question";
import { KNOWN_PROVIDERS, type Quirks, UNKNOWN_PROVIDER } from "./quirks";
import { isSimulated } from "./simulated";

type Asked = Pick<Question<unknown>, "mode" | "model" | "entry">;

/** The efforts to try, least first, for models that reason unless told otherwise, whoever serves them. */
const LEAST_EFFORTS: readonly [RegExp, readonly string[]][] = [
  [/(^|\/)gpt-oss/, ["low"]],
  [/(^|\/)(gpt-[5-9]|o\d|gemini-(2\.5|[3-9]))/, ["none", "minimal", "low"]],
];
const OWN_EFFORT = ["reasoning_effort", "reasoning", "thinking"];

/** Tokens beyond an answer's own. They are billed only if they are used. */
const ROOM: Readonly<Record<string, number>> = { none: 0, minimal: 1024, low: 4096, medium: 8192, high: 16_384 };
const ROOM_UNASKED = 8192;

export function asksToReason({ entry }: Pick<Asked, "entry">): boolean {
  return entry !== undefined && entry.reasoning !== "off";
}

/** The first is used. An entry whose parameters set the effort is sent no other. */
export function effortsFor({ model, entry }: Asked, quirks: Quirks): readonly string[] {
  if (OWN_EFFORT.some((name) => entry?.params?.[name] !== undefined)) return [];
  if (entry && entry.reasoning !== "off") return [entry.reasoning];
  if (quirks.neverReasons) return [];
  return LEAST_EFFORTS.find(([models]) => models.test(nameAtProvider(model)))?.[1] ?? quirks.efforts ?? [];
}

export function roomAt(effort: string | null | undefined): number {
  return effort ? (ROOM[effort] ?? ROOM_UNASKED) : 0;
}

/** `thinks` says that the model has been seen to. An entry's own cap is the whole cap. */
export function roomFor(asked: Asked, effort: string | null | undefined, thinks: boolean): number {
  if (!isSampling(asked) || asked.entry?.maxTokens !== undefined) return 0;
  return roomAt(effort) || (thinks ? ROOM_UNASKED : 0);
}

/** The most tokens that a model may think for, as far as that is known before it has been called. */
export function reasoningAllowance(asked: Asked): number {
  if (isSimulated(asked.model) || !isSampling(asked)) return 0;
  const quirks = KNOWN_PROVIDERS.get(providerOf(asked.model)) ?? UNKNOWN_PROVIDER;
  return Math.min(roomAt(effortsFor(asked, quirks)[0]), asked.entry?.maxTokens ?? Number.POSITIVE_INFINITY);
}

const text = z.string().catch("");
const thoughtSchema = z.object({
  choices: z.array(
    z.object({ finish_reason: text, message: z.object({ content: text, reasoning_content: text, reasoning: text }) }),
  ),
  usage: z
    .object({ completion_tokens_details: z.object({ reasoning_tokens: z.number() }) })
    .optional()
    .catch(undefined),
});

/** Whether a reply shows thinking. Some servers return a plain answer in the reasoning field, which is not thinking. */
export function showsThinking(body: unknown): boolean {
  const { choices: [choice] = [], usage } = thoughtSchema.safeParse(body).data ?? {};
  if (!choice) return false;
  const { content, reasoning_content, reasoning } = choice.message;
  const isCut = choice.finish_reason === "length";
  const apart = `${reasoning_content}${reasoning}`.trim() || usage?.completion_tokens_details.reasoning_tokens;
  return apart ? isCut || content !== "" : isCut && /^\s*(<think|\[THINK)/.test(content);
}
