import { once } from "node:events";
import type { Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { errorCode, InputError } from "@ceteris/input";

/** Gives the address to open. */
export async function listen(server: Server, host: string, port: number): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const cause = {
      EADDRINUSE: `Port ${port} is in use. Stop what is using it, or choose another with --port.`,
      EACCES: `This user may not serve on port ${port}. Choose another with --port.`,
    }[String(errorCode(error))];
    throw new InputError(cause ?? `Can't serve on ${host}: ${(error as Error).message}.`);
  }
  return `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}
