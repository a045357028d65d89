import { errorCode } from "@ceteris/input";
import type { Transport, WaitLimits } from "../client";
import type { Failure } from "../failure";
import { type Connection, connectTo } from "../on-demand";
import { HUB } from "../providers";
import type { Address, HubServers } from "./servers";

/** A call may queue for long behind others, and a server that dies closes its connections, so none is timed out. */
const UNENDING: WaitLimits = { timeoutMs: 2 ** 31 - 1, stallMs: 60_000 };

/** Sends each request to the server of the model that it names. */
export class HubClient implements Transport {
  private readonly clients = new Map<string, { url: string; client: Connection }>();

  constructor(private readonly servers: HubServers) {}

  /** These calls cost nothing and can take minutes, so when a run halts they are given up and not awaited. */
  async send(
    path: string,
    body: object | undefined,
    _limits: WaitLimits,
    halt?: AbortSignal,
  ): Promise<{ body: unknown } | Failure> {
    if (!(body && "model" in body && halt)) throw new Error(`A request to ${HUB} needs a model and a signal.`);
    const model = `${HUB}/${body.model}`;
    let address: Address;
    try {
      address = await this.servers.addressOf(model, halt);
    } catch (error) {
      halt.throwIfAborted();
      const { message } = error as Error;
      const detail = errorCode(error) === "bad_input" ? message : `${model} can't be run. ${message}`;
      return { fault: "cannot_run", detail, retryAfterMs: null };
    }
    const sent = await this.clientAt(model, address.url).sendUntil(halt, path, { ...body, model: "base" }, UNENDING);
    return "fault" in sent ? sent : { body: { ...(sent.body as object), model: address.servedAs } };
  }

  async close(): Promise<void> {
    await this.servers.close();
    await Promise.all([...this.clients.values()].map(({ client }) => client.close()));
  }

  private clientAt(model: string, url: string): Connection {
    const known = this.clients.get(model);
    if (known?.url === url) return known.client;
    void known?.client.close();
    const client = connectTo({ baseUrl: url, key: null });
    this.clients.set(model, { url, client });
    return client;
  }
}
