import { once } from "node:events";
import type { Environment } from "../providers";
import { checkFit } from "./needs";
import { type HubRequirements, planFor } from "./requirements";

interface Listening {
  url: string;
  commit: string;
}

/**
 * Sets up, downloads and serves one model as `base`, until `signal` aborts, and settles when its process has ended.
 * `preparing` is given a line for the user at each step before `listening`.
 */
export type HubModelRunner = (
  plan: HubRequirements,
  signal: AbortSignal,
  events: { preparing(line: string): void; listening(server: Listening): void },
) => Promise<void>;

/** Where a model answers, and the exact name for the record. */
export interface Address {
  url: string;
  servedAs: string;
}

interface Server {
  /** Each is a run's signal, which aborts when the run no longer needs the model. */
  users: Set<AbortSignal>;
  stop: AbortController;
  preparing: string | null;
  address: Promise<Address>;
  ended: Promise<unknown>;
  idle?: NodeJS.Timeout;
}

/** Long enough that a launch's check and its run, or a preview and its study, share one loading. */
const IDLE_MS = 20_000;

/** The models that this process runs, each for as long as some run needs it. */
export class HubServers {
  private readonly servers = new Map<string, Server>();
  private readonly ending = new Set<Promise<unknown>>();
  /** Models start one at a time, so that each sees what memory the last has left, and only one sets up Python. */
  private lastStart: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly env: Environment,
    private readonly host: HubModelRunner,
  ) {}

  /** Starts the model if need be, and keeps it until `user` aborts, which also ends the wait. */
  async addressOf(model: string, user: AbortSignal): Promise<Address> {
    user.throwIfAborted();
    const server = this.servers.get(model) ?? this.start(model);
    clearTimeout(server.idle);
    if (!server.users.has(user)) user.addEventListener("abort", () => this.leave(model, server, user), { once: true });
    server.users.add(user);
    return new Promise((resolve, reject) => {
      const giveUp = (): void => reject(user.reason);
      user.addEventListener("abort", giveUp);
      server.address.then(resolve, reject).finally(() => user.removeEventListener("abort", giveUp));
    });
  }

  preparingFor(user: AbortSignal): string | null {
    return [...this.servers.values()].find(({ users, preparing }) => preparing && users.has(user))?.preparing ?? null;
  }

  async close(): Promise<void> {
    for (const [model, server] of this.servers) this.stop(model, server);
    await Promise.all(this.ending);
  }

  private leave(model: string, server: Server, user: AbortSignal): void {
    server.users.delete(user);
    if (server.users.size > 0) return;
    if (server.preparing) this.stop(model, server);
    else server.idle = setTimeout(() => this.stop(model, server), IDLE_MS).unref();
  }

  private stop(model: string, server: Server): void {
    if (this.servers.get(model) !== server) return;
    this.servers.delete(model);
    clearTimeout(server.idle);
    server.stop.abort();
    this.ending.add(server.ended);
    void server.ended.then(() => this.ending.delete(server.ended));
  }

  private start(model: string): Server {
    const [stop, turn] = [new AbortController(), this.lastStart];
    let listening: (address: Address) => void;
    const serve = async (): Promise<void> => {
      await Promise.race([turn, once(stop.signal, "abort")]);
      stop.signal.throwIfAborted();
      const plan = await planFor(model, this.env);
      await checkFit([plan]);
      // Models that no run needs are stopped, to free their memory.
      for (const [other, each] of this.servers) if (each.users.size === 0) this.stop(other, each);
      stop.signal.throwIfAborted();
      await Promise.all(this.ending);
      await this.host(plan, stop.signal, {
        preparing: (line) => {
          server.preparing = line;
        },
        listening: ({ url, commit }) => {
          server.preparing = null;
          const precision = plan.precision === "float32" ? "" : ` in ${plan.precision}`;
          listening({ url, servedAs: `${plan.repository}@${commit}${precision}` });
        },
      });
    };
    const serving = serve();
    const address = new Promise<Address>((resolve, reject) => {
      listening = resolve;
      serving.then(() => reject(new Error(`${model} was stopped before it had started.`)), reject);
    });
    // If it fails later, its calls fail too, and their next try starts it afresh.
    const ended = serving.catch(() => {}).then(() => this.stop(model, server));
    const server: Server = { users: new Set(), stop, preparing: `Starting ${model}`, address, ended };
    this.lastStart = Promise.allSettled([turn, address]);
    this.servers.set(model, server);
    return server;
  }
}
