import { hash } from "node:crypto";
import { MESSAGES_PATH, messagesBody } from "./anthropic";
import { marksCache, withMarks } from "./breakpoints";
import type { CallSettings, JsonSchema, Message, Prompt } from "./call";
import { NAMES_FORMAT } from "./failure";
import { type Fixed, SYSTEM_ROLE, temperaturesIn } from "./fixed";
import { hasSystemRole, toChatMessage, withLastPart, withoutSystemRole } from "./messages";
import { nameAtProvider, providerOf } from "./providers";
import { type Format, KNOWN_PROVIDERS, type Parameters, type Quirks } from "./quirks";
import { asksToReason, effortsFor } from "./reasoning";

/** The API, format and parameters that one model accepts. Every change removes an option, so adapting always ends. */
export interface Dialect {
  messagesApi: boolean;
  format: Format;
  /** The first is used. The cap is never dropped, because the budget depends on it. */
  tokenCaps: readonly string[];
  /** The first is used. */
  efforts: readonly string[];
  dropped: readonly string[];
  /** What is left out on a guess, after refusals that name nothing. */
  doubted: readonly ("reasoning" | "temperature")[];
}

export interface Request {
  path: string;
  body: Record<string, unknown>;
  /** As sent. */
  messages: readonly Message[];
  temperature: number;
  settings: CallSettings;
}

/** What the API samples at when it is given no temperature. */
export const DEFAULT_TEMPERATURE = 1;
const NAMES_EFFORT = /reasoning|thinking|\beffort\b/i;
const NAMES_OUTPUT_FORMAT = /output_(config\.)?format/;
const NAMES_SYSTEM_ROLE =
  /\bsystem.{0,3}(role|message|prompt)|role.{0,60}\bsystem\b|roles must alternate|developer instruction/i;
const NAMES_BREAKPOINT = /prompt_cache_(options|breakpoint)/;
const BREAKPOINTS = "prompt_cache_options";
const CACHE_KEY_CHARACTERS = 2048;
/** The most that OpenAI gives. */
const TOP_TOKENS = 20;

export function firstDialect(quirks: Quirks, prompt: Prompt): Dialect {
  const caps = ["max_tokens", "max_completion_tokens"];
  return {
    messagesApi: quirks.messagesApi ?? false,
    format: quirks.format ?? "json_schema",
    tokenCaps: quirks.tokenCap ? caps.toReversed() : caps,
    efforts: effortsFor(prompt, quirks),
    dropped: [],
    doubted: [],
  };
}

function plainer(dialect: Dialect): Dialect | null {
  if (dialect.format === "plain") return null;
  return { ...dialect, format: dialect.format === "json_schema" && !dialect.messagesApi ? "json_object" : "plain" };
}

/** What to try when a refusal names nothing. Each guess is undone before the next, so as little as possible is dropped. */
export function* guesses(dialect: Dialect, { routes }: Quirks): Generator<Dialect> {
  const doubts: Dialect["doubted"][] = routes
    ? [[], ["reasoning"], ["temperature"], ["reasoning", "temperature"]]
    : [[], ["reasoning"]];
  const tried = doubts.findIndex((doubted) => doubted.join() === dialect.doubted.join());
  for (const doubted of doubts.slice(tried + 1)) yield { ...dialect, doubted };
  for (let next = plainer(dialect); next; next = plainer(next))
    for (const doubted of doubts) yield { ...next, doubted };
}

function switchesFor(prompt: Prompt, { thinking }: Quirks): Parameters {
  return thinking?.[asksToReason(prompt) ? "on" : "off"] ?? {};
}

/**
 * The dialect that avoids what a refusal names, or null if it names nothing that can be given up. An entry's reasoning,
 * tier and parameters never are: a study of them would find nothing, and not say why.
 */
export function adapt(dialect: Dialect, quirks: Quirks, prompt: Prompt, refusal: string): Dialect | null {
  const without = (name: string): Dialect => ({ ...dialect, dropped: [...dialect.dropped, name] });
  const isSent = (name: string): boolean => !dialect.dropped.includes(name);
  // A gateway in front of Anthropic may have chat completions alone, where a schema is ignored.
  if (dialect.messagesApi && refusal.startsWith("HTTP 404"))
    return { ...dialect, messagesApi: false, format: "plain", efforts: asksToReason(prompt) ? dialect.efforts : [] };
  // "provider" is a common word in errors, and to drop that parameter would let the upstream change unseen.
  const named = ["temperature", "prompt_cache_key", ...Object.keys(switchesFor(prompt, quirks))].find(
    (name) => isSent(name) && refusal.includes(name),
  );
  if (named) return without(named);
  if (isSent(BREAKPOINTS) && NAMES_BREAKPOINT.test(refusal)) return without(BREAKPOINTS);
  if (dialect.efforts.length > 0 && !asksToReason(prompt) && NAMES_EFFORT.test(refusal))
    return { ...dialect, efforts: dialect.efforts.slice(1) };
  if (isSent(SYSTEM_ROLE) && hasSystemRole(prompt.messages) && NAMES_SYSTEM_ROLE.test(refusal))
    return without(SYSTEM_ROLE);
  const [cap, ...otherCaps] = dialect.tokenCaps;
  if (cap && otherCaps.length > 0 && refusal.includes(cap)) return { ...dialect, tokenCaps: otherCaps };
  return NAMES_FORMAT.test(refusal) || NAMES_OUTPUT_FORMAT.test(refusal) ? plainer(dialect) : null;
}

/** A temperature that is new to a run is sent or left out as its others were, whatever other runs have found since. */
export function withFixedTemperature(dialect: Dialect, fixed: Fixed): Dialect {
  const sent = temperaturesIn(fixed).filter((temperature) => temperature !== DEFAULT_TEMPERATURE);
  if (sent.length === 0) return dialect;
  const others = dialect.dropped.filter((name) => name !== "temperature");
  return { ...dialect, dropped: sent.includes(null) ? [...others, "temperature"] : others };
}

/** In words, the setting of a request that a refusal names. */
export function settingNamed({ body, settings, messages }: Request, refusal: string): string | undefined {
  const { format, reasoningEffort, parameters } = settings;
  if ("temperature" in body && refusal.includes("temperature")) return `temperature ${body.temperature}`;
  const named = Object.keys(parameters ?? {}).find((name) => name !== "provider" && refusal.includes(name));
  if (named) return `the parameter ${named}`;
  if (reasoningEffort && NAMES_EFFORT.test(refusal)) return `the reasoning effort "${reasoningEffort}"`;
  if (hasSystemRole(messages) && NAMES_SYSTEM_ROLE.test(refusal)) return "a system message";
  const namesFormat = NAMES_FORMAT.test(refusal) || NAMES_OUTPUT_FORMAT.test(refusal);
  return format && format !== "plain" && namesFormat ? `the answer format ${format}` : undefined;
}

/** The settings of a call that goes to no chat API, so that none of them is adapted. */
export function asAsked({ temperature, maxTokens }: Pick<Prompt, "temperature" | "maxTokens">): CallSettings {
  return {
    askedTemperature: temperature,
    format: null,
    reasoningEffort: null,
    maxTokens,
    parameters: null,
    dropped: [],
  };
}

function temperatureFor({ temperature }: Prompt, quirks: Quirks, dialect: Dialect, fixed: Fixed): number | null {
  const held = fixed[`temperature ${temperature}`];
  if (held !== undefined) return held;
  const isLeftOut = dialect.dropped.includes("temperature") || dialect.doubted.includes("temperature");
  return isLeftOut ? null : Math.min(temperature, quirks.maxTemperature ?? temperature);
}

const doubtsReasoning = (prompt: Prompt, { doubted }: Dialect): boolean =>
  doubted.includes("reasoning") && !asksToReason(prompt);

export function effortFor(prompt: Prompt, dialect: Dialect, { effort }: Fixed): string | null {
  if (effort !== undefined) return effort;
  return doubtsReasoning(prompt, dialect) ? null : (dialect.efforts[0] ?? null);
}

/** An entry's parameters override the provider's, field by field where both have a set of fields. */
function parametersFor(prompt: Prompt, quirks: Quirks, dialect: Dialect, fixed: Fixed): CallSettings["parameters"] {
  if (fixed.parameters !== undefined) return fixed.parameters === null ? null : JSON.parse(fixed.parameters);
  const switches = Object.entries(doubtsReasoning(prompt, dialect) ? {} : switchesFor(prompt, quirks));
  const all: Record<string, unknown> = {
    ...quirks.parameters,
    ...Object.fromEntries(switches.filter(([name]) => !dialect.dropped.includes(name))),
    ...(prompt.entry?.tier && { service_tier: prompt.entry.tier }),
  };
  for (const [name, value] of Object.entries(prompt.entry?.params ?? {}))
    all[name] = all[name] && value?.constructor === Object ? { ...all[name], ...value } : value;
  return Object.keys(all).length > 0 ? all : null;
}

/** The schema as a hosted provider bills it with the prompt, if the first request is accepted. Empty for other servers. */
export function billedSchema({ mode, model, schema }: Prompt): string {
  const { hosted, cachesSchema } = KNOWN_PROVIDERS.get(providerOf(model)) ?? {};
  return hosted && !mode ? JSON.stringify(schema(cachesSchema ? "stable" : "exact")) : "";
}

/** OpenAI's strict mode refuses a schema with a field that may be left out. */
function isStrict({ properties = {}, required = [] }: JsonSchema): boolean {
  return Object.keys(properties as object).length === (required as string[]).length;
}

/** What the run has fixed overrules the dialect. */
export function buildRequest(
  prompt: Prompt,
  quirks: Quirks,
  dialect: Dialect,
  fixed: Fixed,
  marks: readonly number[] = [],
): Request {
  const format = prompt.mode ? null : (fixed.format ?? dialect.format);
  const enforced = format === "json_schema";
  const schema = prompt.schema(enforced && quirks.cachesSchema ? "stable" : "exact");
  const merges = hasSystemRole(prompt.messages) && !(fixed.systemRole ?? !dialect.dropped.includes(SYSTEM_ROLE));
  const asked = merges ? withoutSystemRole(prompt.messages) : prompt.messages;
  const messages =
    enforced || !format
      ? asked
      : withLastPart(asked, `Reply with one JSON object that fits this schema: ${JSON.stringify(schema)}`);
  const sent = messages.map(toChatMessage);
  const temperature = temperatureFor(prompt, quirks, dialect, fixed);
  const effort = effortFor(prompt, dialect, fixed);
  const parameters = parametersFor(prompt, quirks, dialect, fixed);
  const [model, { maxTokens, tools }] = [nameAtProvider(prompt.model), prompt];

  function chatBody(): Record<string, unknown> {
    const body: Record<string, unknown> = {
      model,
      messages: sent,
      ...(marksCache(prompt.model) &&
        !dialect.dropped.includes(BREAKPOINTS) && {
          messages: withMarks(sent, asked, marks, { prompt_cache_breakpoint: { mode: "explicit" } }),
          [BREAKPOINTS]: { mode: "explicit" },
        }),
      [dialect.tokenCaps[0] ?? "max_tokens"]: maxTokens,
      ...(effort && (quirks.nestsEffort ? { reasoning: { effort } } : { reasoning_effort: effort })),
      ...(tools && { tools }),
      ...(prompt.mode === "read" && { logprobs: true, top_logprobs: TOP_TOKENS }),
    };
    // The name is cached with the schema, so questions that share a schema must share its name too.
    const name = quirks.cachesSchema ? "answer" : prompt.kind;
    if (enforced)
      body.response_format = { type: "json_schema", json_schema: { name, strict: isStrict(schema), schema } };
    if (format === "json_object") body.response_format = { type: "json_object" };
    if (quirks.cachesSchema && !quirks.messagesApi && !dialect.dropped.includes("prompt_cache_key")) {
      // The branch stays out of the key, so that a replay is routed to the cache that its baseline filled.
      const start = sent[0]?.content?.slice(0, CACHE_KEY_CHARACTERS);
      body.prompt_cache_key = hash("sha1", JSON.stringify([schema, prompt.place.seat, start]));
    }
    return body;
  }

  const body = {
    ...(dialect.messagesApi
      ? messagesBody({ model, sent, asked, marks, maxTokens, effort, tools, schema: enforced ? schema : undefined })
      : chatBody()),
    ...(temperature !== null && { temperature }),
    ...parameters,
  };
  // A switch that few servers have is no loss where it is missing.
  const expected = ["temperature", ...(quirks.hosted ? Object.keys(switchesFor(prompt, quirks)) : [])];
  const dropped = [...expected.filter((name) => !(name in body)), ...(merges ? [SYSTEM_ROLE] : [])];
  return {
    path: dialect.messagesApi ? MESSAGES_PATH : "/chat/completions",
    body,
    messages,
    temperature: temperature ?? DEFAULT_TEMPERATURE,
    settings: { ...asAsked(prompt), format, reasoningEffort: effort, parameters, dropped },
  };
}
