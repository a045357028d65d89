// The providers' packages take half a second to load, which a command that calls no model need not wait for.
import type { Client } from "./client";

export type Connection = Pick<Client, "send" | "sendUntil" | "close">;

/** A `Client` that is made at its first request. */
export function connectTo(settings: ConstructorParameters<typeof Client>[0]): Connection {
  let client: Promise<Client> | undefined;
  const made = (): Promise<Client> => (client ??= import("./client").then(({ Client }) => new Client(settings)));
  return {
    send: async (...request) => (await made()).send(...request),
    sendUntil: async (...request) => (await made()).sendUntil(...request),
    close: async () => (await client)?.close(),
  };
}
