import { InputError } from "@ceteris/input";
import { z } from "zod";
import { errorFor } from "./advice";
import { capabilitiesSchema, describeCapabilities, findCapabilities } from "./capabilities";
import type { Failure } from "./failure";
import type { Provider } from "./provider";
import { didYouMean, HUB, nameAtProvider, variableOf } from "./providers";

export const connectionTestSchema = z.object({
  ok: z.boolean(),
  message: z.string(),
  latencyMs: z.number(),
  models: z.array(z.string()).describe("Whole names, `provider/model`."),
  takes: capabilitiesSchema.optional().describe("Set when a model was called."),
});
export type ConnectionTest = z.output<typeof connectionTestSchema>;

interface Catalog {
  names: string[];
  /** Whether a name that is not listed would be refused. */
  complete: boolean;
}

const LIST_TIMEOUT_MS = 10_000;
/** The `owned_by` in vLLM's and Ollama's lists. Both refuse other names, at whatever address. */
const STRICT_OWNERS = new Set<unknown>(["vllm", "library"]);
const listSchema = z.object({ data: z.array(z.object({ id: z.string(), owned_by: z.unknown().optional() })) });

async function fetchCatalog(provider: Provider): Promise<Catalog | Failure> {
  const { name, quirks, ownAddress } = provider.settings;
  // The hub has too many to list.
  if (name === HUB) return { names: [...(quirks.suggestedModels ?? [])], complete: false };
  const sent = await provider.get("/models", LIST_TIMEOUT_MS);
  if ("fault" in sent) return sent;
  const listed = listSchema.safeParse(sent.body).data?.data;
  if (!listed) return { fault: "refused", detail: "the reply was not a list of models", retryAfterMs: null };
  const owners = listed.map((entry) => entry.owned_by);
  const trusted = ownAddress && quirks.completeList === true && owners.length > 0 && !owners.includes("llamacpp");
  return {
    names: listed.map(({ id }) => (quirks.pricedAs === "google" ? id.replace(/^models\//, "") : id)).sort(),
    complete: trusted || owners.some((owner) => STRICT_OWNERS.has(owner)),
  };
}

function whyNoList({ settings: { name } }: Provider, { fault, detail }: Failure): string {
  const variable = variableOf(name, fault === "key" ? "API_KEY" : "BASE_URL");
  return `${name} did not list its models. Check ${fault === "key" ? "" : "the server and "}${variable}. [${detail}]`;
}

export async function listModels(provider: Provider): Promise<string[]> {
  const catalog = await fetchCatalog(provider);
  if ("fault" in catalog) throw new InputError(whyNoList(provider, catalog));
  return catalog.names.map((name) => `${provider.settings.name}/${name}`);
}

/** In any doubt the model passes: a wrong name then pauses the run at its first call, having cost nothing. */
export async function checkServed(provider: Provider, model: string): Promise<void> {
  const catalog = await fetchCatalog(provider);
  if ("fault" in catalog || !catalog.complete) return;
  const name = nameAtProvider(model).toLowerCase();
  // Ollama lists `name:latest` for `name`. OpenRouter takes `name:variant` and `@preset` without listing them.
  const routed = provider.settings.name === "openrouter";
  const forms = [name, `${name}:latest`, name.replace(/^models\//, ""), routed ? name.split(":")[0] : name];
  if (catalog.names.some((listed) => forms.includes(listed.toLowerCase())) || (routed && name.includes("@"))) return;
  const served = catalog.names.map((listed) => `${provider.settings.name}/${listed}`);
  const hint =
    didYouMean(model, served) || ` It serves ${served.slice(0, 5).join(", ")}${served.length > 5 ? "…" : "."}`;
  throw new InputError(`${provider.settings.name} does not serve ${JSON.stringify(model)}.${hint}`);
}

/** Lists the models and, given one, finds out what it takes. */
export async function testConnection(provider: Provider, model: string | undefined): Promise<ConnectionTest> {
  const { name } = provider.settings;
  let started = performance.now();
  const catalog = await fetchCatalog(provider);
  const models = "fault" in catalog ? [] : catalog.names.map((listed) => `${name}/${listed}`);
  const result = (ok: boolean, message: string): ConnectionTest => ({
    ok,
    message,
    latencyMs: Math.round(performance.now() - started),
    models,
  });
  if (model === undefined) {
    if ("fault" in catalog) return result(false, whyNoList(provider, catalog));
    if (name === HUB) return result(true, "Ceteris downloads and runs these models itself. Name one to check it.");
    return result(true, `${name} lists ${models.length} ${models.length === 1 ? "model" : "models"}. None was called.`);
  }
  started = performance.now();
  const test = new AbortController();
  const outcome = await findCapabilities(provider, model, test.signal).finally(() => test.abort());
  if (!("fault" in outcome))
    return { ...result(true, `${model} answered. ${describeCapabilities(outcome)}`), takes: outcome };
  return result(
    false,
    errorFor(model, outcome).message.replace(/(, then|, restart and) resume\./, ", then try again."),
  );
}
