import { hubHost } from "@ceteris/features/training";
import {
  createGateway,
  type Environment,
  type Gateway,
  type HubModelRunner,
  listProviders,
  providerOf,
} from "@ceteris/models";
import type { Check } from "./check";

/** The waits are checked as settings, and a wrong one must not hide the providers. */
function gatewayFor(env: Environment, host?: HubModelRunner): Gateway {
  return createGateway({ env: { ...env, CETERIS_OUTAGE_SECONDS: "", CETERIS_TIMEOUT_SECONDS: "" }, host });
}

/** Makes two small paid calls to each model. */
export function checkTakes(env: Environment, models: readonly string[]): Promise<Check[]> {
  const gateway = gatewayFor(env, hubHost(env));
  const test = async (model: string): Promise<Check> => {
    const { ok, message } = await gateway.testConnection(providerOf(model), model);
    return { name: `model ${model}`, status: ok ? "ok" : "fault", detail: message };
  };
  return Promise.all(models.map(test)).finally(() => gateway.close());
}

/** Asks each provider whose variables are set for its list of models, which costs nothing. No other is contacted. */
export async function checkProviders(env: Environment): Promise<Check[]> {
  const variablesOf = (name: string): string[] =>
    (name === "hf" ? ["BASE_URL"] : ["BASE_URL", "API_KEY"])
      .map((setting) => `${name.toUpperCase()}_${setting}`)
      .filter((variable) => env[variable]?.trim());
  const names = listProviders(env).flatMap(({ name }) => (name !== "sim" && variablesOf(name).length > 0 ? name : []));
  if (names.length === 0) {
    const detail =
      "None is set, and the simulated players and hf/ models need none. For another model, set NAME_API_KEY or NAME_BASE_URL.";
    return [{ name: "providers", status: "ok", detail }];
  }
  const gateway = gatewayFor(env);
  const test = async (provider: string): Promise<Check> => {
    const { ok, message } = await gateway.testConnection(provider);
    const found = { name: `provider ${provider}`, detail: message };
    if (ok) return { ...found, status: "ok" };
    const fix = `If you don't use ${provider}, unset ${variablesOf(provider).join(" and ")}.`;
    return { ...found, status: "fault", fix };
  };
  return Promise.all(names.map(test)).finally(() => gateway.close());
}
