import { z } from "zod";

export const formatSchema = z.enum(["json_schema", "json_object", "plain"]);
export type Format = z.output<typeof formatSchema>;

export type Parameters = Readonly<Record<string, unknown>>;

/** What is known of a provider. These are the first request's settings, and one that a refusal names is changed. */
export interface Quirks {
  baseUrl?: string;
  /** Paid for, so it needs a key at its own address. */
  hosted?: true;
  suggestedModels?: readonly string[];
  /** Its name in `@pydantic/genai-prices`. */
  pricedAs?: string;
  /** The strictest mode worth trying. The default is `json_schema`. */
  format?: Format;
  tokenCap?: "max_completion_tokens";
  maxTemperature?: number;
  /** Has the Messages API. */
  messagesApi?: true;
  /** The reasoning efforts to try, least first, for a model whose name does not tell. */
  efforts?: readonly string[];
  /** Takes the effort as `reasoning: { effort }`. */
  nestsEffort?: true;
  /** Parameters that turn thinking off or on, beside any effort. */
  thinking?: Readonly<Record<"off" | "on", Parameters>>;
  neverReasons?: true;
  /** Models whose cache ends only at a marked block. */
  marksCache?: RegExp;
  /** Passes calls on to other providers, and does not say which parameter none of them takes. */
  routes?: true;
  /** The schema is the start of the cached prefix, so it must not change from call to call. */
  cachesSchema?: true;
  /** Cuts a long prompt without saying so. */
  cutsPrompts?: true;
  /** Its list of models holds every name that it accepts. */
  completeList?: true;
  /** Sent with every request. */
  parameters?: Parameters;
}

/** Ollama and llama.cpp go by the effort, and vLLM and SGLang by the chat template's switch. */
export const UNKNOWN_PROVIDER: Quirks = {
  efforts: ["none"],
  thinking: {
    off: { chat_template_kwargs: { enable_thinking: false } },
    on: { chat_template_kwargs: { enable_thinking: true } },
  },
};

export const KNOWN_PROVIDERS: ReadonlyMap<string, Quirks> = new Map(
  Object.entries<Quirks>({
    openai: {
      baseUrl: "https://api.openai.com/v1",
      hosted: true,
      suggestedModels: ["gpt-4o-mini", "gpt-4.1-mini", "gpt-4o"],
      pricedAs: "openai",
      tokenCap: "max_completion_tokens",
      marksCache: /^gpt-(5\.([6-9]|\d\d)|[6-9])/,
      cachesSchema: true,
      completeList: true,
    },
    deepseek: {
      baseUrl: "https://api.deepseek.com/v1",
      hosted: true,
      suggestedModels: ["deepseek-flash"],
      pricedAs: "deepseek",
      format: "json_object",
      completeList: true,
      thinking: { off: { thinking: { type: "disabled" } }, on: { thinking: { type: "enabled" } } },
    },
    openrouter: {
      baseUrl: "https://openrouter.ai/api/v1",
      hosted: true,
      suggestedModels: ["openai/gpt-4o-mini"],
      pricedAs: "openrouter",
      completeList: true,
      efforts: ["none", "minimal", "low"],
      nestsEffort: true,
      routes: true,
      parameters: { provider: { require_parameters: true, allow_fallbacks: false } },
    },
    anthropic: {
      baseUrl: "https://api.anthropic.com/v1",
      hosted: true,
      suggestedModels: ["claude-haiku-4-5"],
      pricedAs: "anthropic",
      messagesApi: true,
      efforts: ["none", "low"],
      cachesSchema: true,
      maxTemperature: 1,
    },
    gemini: {
      baseUrl: "https://generativelanguage.googleapis.com/v1beta/openai",
      hosted: true,
      suggestedModels: ["gemini-3.5-flash-lite", "gemini-3.8-flash"],
      pricedAs: "google",
      completeList: true,
    },
    hf: {
      neverReasons: true,
      suggestedModels: ["HuggingFaceTB/SmolLM2-360M-Instruct", "HuggingFaceTB/SmolLM2-1.7B-Instruct"],
    },
    ollama: { efforts: ["none"], baseUrl: "http://127.0.0.1:11434/v1", cutsPrompts: true, completeList: true },
    vllm: { ...UNKNOWN_PROVIDER, baseUrl: "http://127.0.0.1:8000/v1", completeList: true },
    llamacpp: { ...UNKNOWN_PROVIDER, baseUrl: "http://127.0.0.1:9931/v1" },
  }),
);
