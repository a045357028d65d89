import { InputError } from "@ceteris/input";
import { closest, distance } from "fastest-levenshtein";
import { z } from "zod";
import type { ModelEntry } from "./entry";
import { type ProxySettings, proxyFor } from "./proxy";
import { KNOWN_PROVIDERS, type Quirks, UNKNOWN_PROVIDER } from "./quirks";
import { isSimulated, SIMULATED_MODELS, simulatedBiasOf } from "./simulated";

export type Environment = Record<string, string | undefined>;

/** Safe to show anywhere: it holds no key and no address. */
export const providerStatusSchema = z.object({
  name: z.string(),
  ready: z.boolean(),
  known: z.boolean(),
  missing: z.string().nullable().describe("The variable to set or correct."),
  suggestedModels: z.array(z.string()).describe("Whole names, `provider/model`."),
});
export type ProviderStatus = z.output<typeof providerStatusSchema>;

export interface ProviderSettings {
  name: string;
  baseUrl: string;
  /** Azure's, from the query of its address. */
  apiVersion?: string;
  proxy?: ProxySettings;
  key: string | null;
  /** Whether the address is the provider's own, not one from the environment. */
  ownAddress: boolean;
  quirks: Quirks;
}

const MODEL_NAME = /^[a-z][a-z0-9_-]*\/[^\s\p{C}]+$/u;
/** Azure's portal gives the address of the route itself. */
const AZURE_ADDRESS = /^([^?]+?)(?:\/chat\/completions)?\?api-version=([\w.-]+)$/;
const OLLAMA_PORT = "11434";
/** The provider of models from the Hugging Face hub, which Ceteris downloads and runs itself. */
export const HUB = "hf";
const HUB_MODEL_NAME = /^hf\/\w[\w.-]*\/\w[\w.-]*$/;

export function isFromHub(model: string): boolean {
  return providerOf(model) === HUB;
}

export function providerOf(model: string): string {
  return model.split("/", 1)[0] ?? "";
}

/** The name by which the provider itself knows a model. */
export function nameAtProvider(model: string): string {
  return model.slice(model.indexOf("/") + 1);
}

export function variableOf(provider: string, setting: "BASE_URL" | "API_KEY"): string {
  return `${provider.toUpperCase().replaceAll("-", "_")}_${setting}`;
}

export function didYouMean(name: string, candidates: readonly string[]): string {
  if (candidates.length === 0) return "";
  const near = closest(name, candidates);
  return distance(name, near) <= Math.max(2, name.length / 3) ? ` Did you mean ${JSON.stringify(near)}?` : "";
}

function providerNames(env: Environment): string[] {
  const defined = Object.keys(env)
    .filter((variable) => /^[A-Z][A-Z0-9_]*_BASE_URL$/.test(variable) && env[variable]?.trim())
    .map((variable) => variable.slice(0, -"_BASE_URL".length).toLowerCase());
  return [...new Set(["sim", ...KNOWN_PROVIDERS.keys(), ...defined.sort()])];
}

/** No message repeats a variable's value: an address can hold a secret too. */
function resolve(name: string, env: Environment): ProviderSettings | { variable: string; problem: string } {
  const known = KNOWN_PROVIDERS.get(name);
  const [urlVariable, keyVariable] = [variableOf(name, "BASE_URL"), variableOf(name, "API_KEY")];
  const [, address, apiVersion] = AZURE_ADDRESS.exec(env[urlVariable]?.trim() ?? "") ?? [];
  const given = (address ?? env[urlVariable])?.trim().replace(/\/+$/, "");
  if (name === HUB) {
    const problem = `${HUB}/ models run on this machine, so ${urlVariable} can't be set. Give that server another name.`;
    return given
      ? { variable: urlVariable, problem }
      : { name, baseUrl: "", key: null, ownAddress: true, quirks: known ?? {} };
  }
  const baseUrl = given || known?.baseUrl;
  const key = env[keyVariable]?.trim() || null;
  if (!baseUrl) {
    const problem = `There is no provider ${JSON.stringify(name)}.${didYouMean(name, providerNames(env))}`;
    return { variable: urlVariable, problem: `${problem} To define it, set ${urlVariable} to its address.` };
  }
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || /[?#]/.test(baseUrl)) {
    const rule =
      "an http or https address with no password, and no query but ?api-version=, such as http://127.0.0.1:8000/v1";
    return { variable: urlVariable, problem: `${urlVariable} must be ${rule}.` };
  }
  if (key && !/^[\x21-\x7e]+$/.test(key)) {
    return { variable: keyVariable, problem: `${keyVariable} holds a space or another character that no key has.` };
  }
  const ownAddress = baseUrl === known?.baseUrl;
  if (!key && ownAddress && known?.hosted) {
    return { variable: keyVariable, problem: `${name} needs a key. Set ${keyVariable} in the environment or in .env.` };
  }
  const proxy = proxyFor(url, env);
  if (proxy && "problem" in proxy) return proxy;
  const quirks = known ?? { ...UNKNOWN_PROVIDER, ...(url.port === OLLAMA_PORT && { cutsPrompts: true }) };
  return { name, baseUrl, apiVersion, proxy, key, ownAddress, quirks };
}

export function settingsOf(name: string, env: Environment): ProviderSettings {
  const resolved = resolve(name, env);
  if ("problem" in resolved) throw new InputError(resolved.problem);
  return resolved;
}

export function listProviders(env: Environment): ProviderStatus[] {
  return providerNames(env).map((name): ProviderStatus => {
    if (name === "sim")
      return { name, ready: true, known: true, missing: null, suggestedModels: [...SIMULATED_MODELS] };
    const resolved = resolve(name, env);
    const known = KNOWN_PROVIDERS.get(name);
    // A local server's usual address is only a guess, which a study may use but which is nobody's set-up.
    const needsAddress = !known?.hosted && name !== HUB;
    const guessed = needsAddress && !env[variableOf(name, "BASE_URL")]?.trim() ? variableOf(name, "BASE_URL") : null;
    const missing = "problem" in resolved ? resolved.variable : guessed;
    const suggestedModels = (known?.suggestedModels ?? []).map((model) => `${name}/${model}`);
    return { name, ready: missing === null, known: known !== undefined, missing, suggestedModels };
  });
}

/** Throws an InputError unless the model could be called. It makes no request. */
export function checkModel(model: string, env: Environment): void {
  if (!MODEL_NAME.test(model)) {
    const shape = "Write provider/model, with the provider in lower case, such as openai/gpt-4o-mini or sim/fair.";
    throw new InputError(`${JSON.stringify(model.slice(0, 200))} is not a model's name. ${shape}`);
  }
  if (isFromHub(model) && !HUB_MODEL_NAME.test(model)) {
    const shape = "Write hf/ORG/NAME, such as hf/HuggingFaceTB/SmolLM2-360M-Instruct.";
    throw new InputError(`${JSON.stringify(model.slice(0, 200))} is not a model on the Hugging Face hub. ${shape}`);
  }
  if (isSimulated(model)) simulatedBiasOf(model);
  else settingsOf(providerOf(model), env);
}

/** Throws an InputError if the model is known not to take one of its entry's settings. */
export function checkEntry({ model, reasoning, tier, params }: ModelEntry): void {
  const { neverReasons, messagesApi } = KNOWN_PROVIDERS.get(providerOf(model)) ?? {};
  if (neverReasons && (reasoning !== "off" || tier || params))
    throw new InputError(`${model} is run by Ceteris, which gives it a temperature and maxTokens alone.`);
  if (messagesApi && tier) throw new InputError(`${providerOf(model)} has no ${tier} tier.`);
}
