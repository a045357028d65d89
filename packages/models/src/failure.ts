import type { Completion } from "./call";
import { storable } from "./unwrap";
import type { Usage } from "./usage";

export type Fault =
  | "rate_limit"
  | "transient"
  | "quota"
  | "spending_limit"
  | "over_allowance"
  | "bad_answer"
  | "key"
  | "unknown_model"
  | "too_long"
  | "content_policy"
  | "cut_prompt"
  | "cannot_score"
  | "cannot_run"
  | "fixed_setting"
  | "refused";

/** A request that brought no answer. */
export interface Failure {
  fault: Fault;
  /** The status, and what the provider or the network said. */
  detail: string;
  retryAfterMs: number | null;
  /** In words, the setting that a `fixed_setting` or a `refused` is about. */
  setting?: string;
  /** Of a `bad_answer`: what the model wrote, which the provider sent as an error. */
  answer?: Completion & { mayBeBilled: true };
  /** What the reply said that it used, though it holds no answer. */
  billed?: Usage;
  /** The request may have arrived, and no reply says what it cost. */
  mayBeBilled?: true;
}

export const NAMES_FORMAT = /response.?format|json.?schema|json.?object|structured.?output|grammar|\bschema\b/i;
const BILLING = /insufficient.?(quota|balance|credit|funds)|billing_(not_active|error)|credit balance/i;
const SPENDING_LIMIT = /api usage (limit|threshold)|key limit exceeded|spend(ing)?.(limit|cap)|billing.hard.limit/i;
const RATE_LIMIT = /rate.?limit|tokens per min/i;
/** Groq's error where an answer is no JSON or misses the schema. */
const MISFIT = /json_validate_failed/;
const CAP_USED_UP = /could not finish the message because max_tokens|max completion tokens reached/i;
const BAD_KEY = /invalid.?api.?key|api.?key.?(is )?(not valid|invalid|expired)|incorrect api key/i;
const TOO_LONG = /context.?(length|size|window)|prompt is too long|exceeds the maximum number of tokens/i;
const CONTENT_POLICY = /content.?(policy|filter|management)|invalid_prompt|moderation|content exists risk/i;
const NO_MODEL = /model.?not.?(found|exist)|model\b.{0,120}(not found|not exist)|(unknown|invalid|not a valid) model/i;
const RETIRED = /model\b.{0,120}(no longer (available|supported)|decommissioned)|no endpoints found for/i;

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

interface Said {
  words: string;
  status?: number;
  /** Gemini's wait, such as `37s`. */
  retryDelay?: unknown;
  /** Groq's copy of the answer that it turned down. */
  generation?: unknown;
}

const recordsIn = (list: unknown): Record<string, unknown>[] => (Array.isArray(list) ? list.filter(isRecord) : []);

/** Errors come as `{error: {...}}`, `{error: "..."}`, a bare object, an array of one of those, or text. */
function errorIn(body: unknown): Said {
  if (Array.isArray(body)) return errorIn(body[0]);
  if (typeof body === "string" && /^\s*</.test(body)) return { words: "a web page, not an API's reply" };
  if (!isRecord(body)) return { words: body ? String(body) : "an empty reply" };
  if (body.error) return errorIn(body.error);
  const raw = isRecord(body.metadata) ? body.metadata.raw : undefined;
  const labels = [body.param, body.code, body.type].filter(
    (label) => typeof label === "string" && label !== body.message,
  );
  const labelled = labels.length > 0 ? `(${[...new Set(labels)].join(", ")})` : "";
  const details = recordsIn(body.details);
  // Only the quota's name says whether it is a day's. It comes first, since Gemini's message is long and gets cut.
  const quotas = details.flatMap(({ violations }) => recordsIn(violations).map(({ quotaId }) => quotaId));
  const words = [...quotas, body.message, raw, labelled].filter((part) => part && typeof part === "string").join(" ");
  return {
    words: words || JSON.stringify(body),
    status: typeof body.code === "number" ? body.code : undefined,
    retryDelay: details.find(({ retryDelay }) => retryDelay)?.retryDelay,
    generation: body.failed_generation,
  };
}

function retryAfterIn(headers: Headers | undefined, retryDelay: unknown): number | null {
  const [milliseconds, after] = [headers?.get("retry-after-ms"), headers?.get("retry-after")];
  const wait = [
    milliseconds ? Number(milliseconds) : null,
    after ? Number(after) * 1000 : null,
    after ? Date.parse(after) - Date.now() : null,
    typeof retryDelay === "string" ? Number.parseFloat(retryDelay) * 1000 : null,
  ].find(Number.isFinite);
  return typeof wait === "number" ? Math.max(0, wait) : null;
}

/** One request asks for more tokens than a whole minute allows, so no wait helps. */
function isOverAllowance(words: string): boolean {
  const [, limit, requested] = /tokens per min.{0,20}limit (\d+),.{0,30}requested ~?(\d+)/i.exec(words) ?? [];
  return Number(requested) > Number(limit);
}

/** The request was in order, and the model's answer to it was not. No such error says what it cost. */
function answerIn({ words, generation }: Said): Failure["answer"] {
  const reply = typeof generation === "string" ? storable(generation) : "";
  const uncounted = {
    servedBy: null,
    promptTokens: 0,
    cachedTokens: 0,
    completionTokens: 0,
    mayBeBilled: true,
  } as const;
  if (CAP_USED_UP.test(words) || CAP_USED_UP.test(reply)) return { ...uncounted, reply: "", finishReason: "length" };
  return MISFIT.test(words) ? { ...uncounted, reply, finishReason: "misfit" } : undefined;
}

function faultOf(status: number, words: string, retryAfterMs: number | null): Fault {
  if (SPENDING_LIMIT.test(words)) return "spending_limit";
  if (status === 402) return retryAfterMs === null ? "quota" : "rate_limit";
  if (BILLING.test(words)) return "quota";
  if (isOverAllowance(words)) return "over_allowance";
  if (status === 429 || ([200, 413].includes(status) && RATE_LIMIT.test(words))) return "rate_limit";
  if (status === 401 || BAD_KEY.test(words)) return "key";
  if (status === 413 || TOO_LONG.test(words)) return "too_long";
  if (status < 500 && CONTENT_POLICY.test(words)) return "content_policy";
  if (status < 500 && (NO_MODEL.test(words) || (status >= 400 && RETIRED.test(words)))) return "unknown_model";
  if (status === 403) return "key";
  if (status === 501 || (status === 500 && NAMES_FORMAT.test(words))) return "refused";
  return status < 300 || status >= 500 || [408, 409, 425].includes(status) ? "transient" : "refused";
}

export function failureOf(status: number, body: unknown, headers?: Headers): Failure {
  const said = errorIn(body);
  const { words, status: inner } = said;
  const retryAfterMs = retryAfterIn(headers, said.retryDelay);
  const meant = status === 200 && inner !== undefined && inner >= 400 && inner < 600 ? inner : status;
  const detail = `HTTP ${status}: ${words}`;
  const answer = meant === 400 ? answerIn(said) : undefined;
  if (answer) return { fault: "bad_answer", detail, retryAfterMs, answer, mayBeBilled: true };
  return { fault: faultOf(meant, words.slice(0, 4000), retryAfterMs), detail, retryAfterMs };
}

/** Makes a provider's words fit to store and show. The key goes before the text is shortened, so no part is left. */
export function redact(text: string, key: string | null): string {
  // A key of a letter or two is a local server's placeholder, and removing it would only garble the words.
  const forms = key && key.length >= 4 ? [key, encodeURIComponent(key), JSON.stringify(key).slice(1, -1)] : [];
  const keyless = forms.reduce((left, form) => left.replaceAll(form, "[key]"), text);
  const unmasked = keyless.slice(0, 4000).replace(/\bsk-[\w*.-]{4,}|[\w-]*\*{4,}[\w-]*/g, "[key]");
  return storable(unmasked.replace(/[\s\p{Cc}]+/gu, " ").slice(0, 500));
}

export function rootCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error instanceof AggregateError) return rootCause(error.errors[0]);
  return error.cause ? rootCause(error.cause) : error.message;
}
