import { errorCode, InputError } from "@ceteris/input";
import { type BranchOptions, createAsker } from "./asker";
import type { Asker } from "./call";
import { type ConnectionTest, checkServed, listModels, testConnection } from "./catalog";
import type { ProviderAccess } from "./delivery";
import { PauseError } from "./errors";
import { HubClient } from "./hub/client";
import { hubNeeds, sizeInWords } from "./hub/needs";
import { type HubModelRunner, HubServers } from "./hub/servers";
import type { SharedSlots } from "./limiter";
import { Provider } from "./provider";
import { checkModel, type Environment, HUB, providerOf, settingsOf, variableOf } from "./providers";
import { type Activity, type RunOptions, RunState } from "./run-state";
import { isSimulated, SIMULATED_MODELS } from "./simulated";

/** What one run calls its models through. Once it has stopped or paused it stays so: to resume, open another. */
export interface ModelSession {
  asker(options: BranchOptions): Asker;
  activity(): Activity;
  /** Waiting calls throw StoppedError. Calls in flight finish and are journaled. */
  close(): void;
}

/** There is one in a process, so that its runs share each provider's connections and limit. */
export interface Gateway {
  open(options: RunOptions): ModelSession;
  /** Whole names, `provider/model`. Throws an InputError if the provider gives no list. */
  listModels(provider: string): Promise<string[]>;
  /** `checkModel`, and then an InputError only if the provider's own list shows that it would refuse the name. */
  checkServed(model: string): Promise<void>;
  /** Reports a problem instead of throwing it. `model` may be given with or without its provider. */
  testConnection(provider: string, model?: string): Promise<ConnectionTest>;
  /** Stops every run, and resolves when the requests in flight have ended. */
  close(): Promise<void>;
}

const OUTAGE_SECONDS = 120;
const HOSTED_TIMEOUT_SECONDS = 180;
/** A local server may queue a call for minutes behind the others. */
const LOCAL_TIMEOUT_SECONDS = 600;
const FLEX_TIMEOUT_SECONDS = 900;
const MOST_SECONDS = 604_800;

function milliseconds(env: Environment, variable: string, defaultSeconds: number): number {
  const seconds = Number(env[variable]?.trim() || defaultSeconds);
  if (seconds > 0 && seconds <= MOST_SECONDS) return Math.ceil(seconds * 1000);
  throw new InputError(`${variable} must be a number of seconds, above 0 and at most ${MOST_SECONDS}.`);
}

export interface GatewayOptions {
  env: Environment;
  slots?: SharedSlots;
  /** What runs `hf/` models. */
  host?: HubModelRunner;
}

const noHost: HubModelRunner = () => Promise.reject(new Error("This gateway was given nothing to run it with."));

export function createGateway({ env, slots, host = noHost }: GatewayOptions): Gateway {
  const outageMs = milliseconds(env, "CETERIS_OUTAGE_SECONDS", OUTAGE_SECONDS);
  const hostedTimeoutMs = milliseconds(env, "CETERIS_TIMEOUT_SECONDS", HOSTED_TIMEOUT_SECONDS);
  const localTimeoutMs = milliseconds(env, "CETERIS_TIMEOUT_SECONDS", LOCAL_TIMEOUT_SECONDS);
  const flexMs = milliseconds(env, "CETERIS_TIMEOUT_SECONDS", FLEX_TIMEOUT_SECONDS);
  const providers = new Map<string, Provider>();
  const runs = new Set<RunState>();
  const hub = new HubServers(env, host);

  function providerNamed(name: string): Provider {
    // `my-server` and `my_server` are one variable, and so one limit.
    const variable = variableOf(name, "BASE_URL");
    let provider = providers.get(variable);
    if (!provider) {
      const settings = settingsOf(name, env);
      const usualMs = settings.quirks.hosted ? hostedTimeoutMs : localTimeoutMs;
      provider = new Provider(settings, { usualMs, flexMs }, name === HUB ? new HubClient(hub) : undefined);
      providers.set(variable, provider);
    }
    return provider;
  }

  const access: ProviderAccess = {
    slots,
    outageMs,
    providerFor(model: string): Provider {
      try {
        return providerNamed(providerOf(model));
      } catch (error) {
        // A worker can lack a setting that the process which started the run had.
        throw errorCode(error) === "bad_input" ? new PauseError("key", (error as Error).message) : error;
      }
    },
  };

  return {
    open(options: RunOptions): ModelSession {
      if (!Number.isInteger(options.concurrency) || options.concurrency < 1) {
        throw new InputError(`concurrency must be a whole number of at least 1, not ${options.concurrency}.`);
      }
      const run = new RunState(options);
      if (!run.halted.aborted) runs.add(run);
      run.halted.addEventListener("abort", () => runs.delete(run));
      return {
        asker: (branch: BranchOptions): Asker => createAsker(run, access, branch),
        activity: (): Activity => run.activity(hub.preparingFor(run.halted)),
        close: run.stop,
      };
    },

    async listModels(provider: string): Promise<string[]> {
      return provider === "sim" ? [...SIMULATED_MODELS] : listModels(providerNamed(provider));
    },

    async checkServed(model: string): Promise<void> {
      checkModel(model, env);
      await hubNeeds([model], env);
      if (!isSimulated(model)) await checkServed(providerNamed(providerOf(model)), model);
    },

    async testConnection(provider: string, model?: string): Promise<ConnectionTest> {
      const whole = !model || model.startsWith(`${provider}/`) ? model || undefined : `${provider}/${model}`;
      try {
        if (whole) checkModel(whole, env);
        const needs = whole && (await hubNeeds([whole], env));
        // A test must not set off a download of gigabytes.
        if (needs && needs.downloadBytes > 0) {
          const [download, memory] = [needs.downloadBytes, needs.memoryBytes].map(sizeInWords);
          const message = `${whole} was not called. Its first use downloads ${download}, and it needs about ${memory} of memory.`;
          return { ok: true, message, latencyMs: 0, models: await listModels(providerNamed(provider)) };
        }
        if (provider !== "sim") return await testConnection(providerNamed(provider), whole);
        return {
          ok: true,
          message: "Simulated models need no connection.",
          latencyMs: 0,
          models: [...SIMULATED_MODELS],
        };
      } catch (error) {
        if (errorCode(error) !== "bad_input") throw error;
        return { ok: false, message: (error as Error).message, latencyMs: 0, models: [] };
      }
    },

    async close(): Promise<void> {
      for (const run of runs) run.stop();
      const closing = [...providers.values()].map((provider) => provider.close());
      providers.clear();
      await Promise.all(closing);
    },
  };
}
