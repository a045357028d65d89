import type { Readable } from "node:stream";
import Anthropic from "@anthropic-ai/sdk";
import OpenAI, { APIConnectionTimeoutError, APIError } from "openai";
import { type Dispatcher, EnvHttpProxyAgent, request } from "undici";
import { MESSAGES_PATH } from "./anthropic";
import { withBill } from "./completion";
import { type Failure, failureOf, rootCause } from "./failure";
import type { ProviderSettings } from "./providers";

const ANTHROPIC_VERSION = "2023-06-01";
/** A proxy stopped waiting, and the model behind it may have gone on and been billed. */
const GATEWAY_TIMEOUTS = [504, 524];
const MAX_REPLY_BYTES = 16 * 2 ** 20;

export interface WaitLimits {
  /** For the whole reply. */
  timeoutMs: number;
  /** For the next byte of a body that has begun. */
  stallMs: number;
  /** Aborts when the reply is awaited no longer. */
  givenUp?: AbortSignal;
}

class WholeErrorClient extends OpenAI {
  /** The package keeps only a body's `error` field, which not every provider has. */
  protected override makeStatusError(
    status: number,
    body: object,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    return new APIError(status, { body: body ?? text }, undefined, headers);
  }
}

function failureFrom(error: unknown, { timeoutMs, givenUp }: WaitLimits, isSent: boolean): Failure {
  if ((error instanceof APIError || error instanceof Anthropic.APIError) && error.status) {
    const body =
      error instanceof APIError
        ? (error.error as { body: unknown }).body
        : (error.error ?? error.message.replace(/^\d+ /, ""));
    return withBill(failureOf(error.status, body, error.headers), body, GATEWAY_TIMEOUTS.includes(error.status));
  }
  const unanswered = isSent && { mayBeBilled: true as const };
  if (givenUp?.aborted)
    return { fault: "transient", detail: "the reply was overdue, and was given up", retryAfterMs: null, ...unanswered };
  if (error instanceof SyntaxError) return { ...failureOf(200, "a body that is not JSON"), ...unanswered };
  const timedOut = error instanceof APIConnectionTimeoutError || error instanceof Anthropic.APIConnectionTimeoutError;
  const detail = timedOut ? `the reply stalled, or took over ${timeoutMs / 1000} s` : rootCause(error);
  return { fault: "transient", detail, retryAfterMs: null, ...unanswered };
}

interface Sending {
  bodyTimeout?: number;
  onSent?(): void;
}

/** A body is read only once the connection is open, so a request whose body was never read has not arrived. */
function* noticingRead(bytes: Buffer, onSent?: () => void): Generator<Buffer> {
  onSent?.();
  yield bytes;
}

/** Sends a provider's requests. `halt` aborts when the run that sends one no longer needs the provider. */
export interface Transport {
  /** POSTs `body`, or GETs without one. */
  send(
    path: string,
    body: object | undefined,
    limits: WaitLimits,
    halt?: AbortSignal,
  ): Promise<{ body: unknown } | Failure>;
  close(): Promise<void>;
}

/** One provider's connections. It sends each request once, and reports whatever goes wrong as a Failure. */
export class Client implements Transport {
  private readonly agent: Dispatcher;
  private readonly headers: Record<string, string>;
  private readonly openai: OpenAI;
  private readonly anthropic?: Anthropic;

  constructor({
    baseUrl,
    apiVersion,
    proxy,
    key,
    ownAddress,
    quirks,
  }: Partial<ProviderSettings> & { baseUrl: string }) {
    this.agent = new EnvHttpProxyAgent({
      // Given outright, so that the agent reads no environment but the gateway's.
      ...{ httpProxy: proxy?.url ?? "", httpsProxy: proxy?.url ?? "", noProxy: proxy?.except ?? "" },
      // undici's own limit of 300 s for headers is too short for a slow local model.
      headersTimeout: 0,
      keepAliveTimeout: 30_000,
      maxResponseSize: MAX_REPLY_BYTES,
    });
    this.headers = { accept: "application/json", "content-type": "application/json", "user-agent": "ceteris" };
    if (key && !(quirks?.messagesApi && ownAddress)) this.headers.authorization = `Bearer ${key}`;
    if (key && apiVersion) this.headers["api-key"] = key;
    const options = {
      apiKey: "unused",
      maxRetries: 0,
      logLevel: "off",
      defaultQuery: { "api-version": apiVersion },
      fetch: (url: unknown, init?: RequestInit): Promise<Response> => this.fetch(String(url), init ?? {}),
    } as const;
    this.openai = new WholeErrorClient({ ...options, baseURL: baseUrl });
    if (!quirks?.messagesApi) return;
    this.anthropic = new Anthropic({ ...options, authToken: null, baseURL: baseUrl.replace(/\/v1$/, "") });
    this.headers["anthropic-version"] = ANTHROPIC_VERSION;
    if (key) this.headers["x-api-key"] = key;
  }

  /** A request that may have been paid for is not given up when its run halts. */
  send(path: string, body: object | undefined, limits: WaitLimits): Promise<{ body: unknown } | Failure> {
    return this.sendUntil(undefined, path, body, limits);
  }

  /** Throws the signal's reason if it aborts first. */
  async sendUntil(
    halt: AbortSignal | undefined,
    path: string,
    body: object | undefined,
    limits: WaitLimits,
  ): Promise<{ body: unknown } | Failure> {
    // The package would leave a listener on a run's signal for every request.
    const call = new AbortController();
    const giveUp = (): void => call.abort();
    halt?.throwIfAborted();
    halt?.addEventListener("abort", giveUp);
    limits.givenUp?.addEventListener("abort", giveUp);
    let isSent = false;
    const sending: Sending = {
      bodyTimeout: limits.stallMs,
      onSent(): void {
        isSent = true;
      },
    };
    const fetchOptions = sending as OpenAI["fetchOptions"];
    try {
      const method = body ? "post" : "get";
      const options = { method, path, body, timeout: limits.timeoutMs, fetchOptions, signal: call.signal } as const;
      const reply = await (path === MESSAGES_PATH
        ? this.anthropic?.request({ ...options, path: `/v1${path}` } as Parameters<Anthropic["request"]>[0])
        : this.openai.request(options));
      // A server that mislabels its JSON has still been paid for it.
      return { body: typeof reply === "string" && /^\s*\{/.test(reply) ? JSON.parse(reply) : reply };
    } catch (error) {
      halt?.throwIfAborted();
      return failureFrom(error, limits, isSent);
    } finally {
      halt?.removeEventListener("abort", giveUp);
    }
  }

  /** Requests in flight finish first. */
  close(): Promise<void> {
    return this.agent.close();
  }

  /**
   * The packages' headers are discarded, because they fill them from their own variables whatever the provider, and no
   * redirect is followed, so a key goes only where it was meant to. The body is read here, under the timeout.
   */
  private async fetch(url: string, init: RequestInit & Sending): Promise<Response> {
    const { method, signal, bodyTimeout, onSent } = init;
    const bytes = init.body ? Buffer.from(init.body as string) : undefined;
    const reply = await request(url, {
      dispatcher: this.agent,
      headers: bytes ? { ...this.headers, "content-length": String(bytes.length) } : this.headers,
      method,
      body: bytes && (noticingRead(bytes, onSent) as unknown as Readable),
      signal,
      bodyTimeout,
    });
    const text = await reply.body.text();
    const headers: Record<string, string> = {};
    for (const name of ["retry-after", "retry-after-ms"])
      if (reply.headers[name]) headers[name] = `${reply.headers[name]}`;
    return new Response(text || null, { status: reply.statusCode, headers });
  }
}
