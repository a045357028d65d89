import { existsSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import { InputError } from "@ceteris/input";
import { ROOT } from "@ceteris/runner";

export interface Dashboard {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  close(): Promise<void>;
}

export async function openDashboard({ hostname, port }: URL): Promise<Dashboard> {
  const dir = join(ROOT, "apps", "web");
  if (!existsSync(join(dir, ".next", "BUILD_ID")))
    throw new InputError('The dashboard is not built. Run "npm run build".');
  process.env.NEXT_TELEMETRY_DISABLED = "1";
  const { default: next } = await import("next");
  const app = next({ dir, dev: false, quiet: true, hostname, port: Number(port) });
  // Even when quiet, Next announces its start-up on standard output, which is for our own result alone.
  const { log } = console;
  console.log = (): void => {};
  await app.prepare().finally(() => Object.assign(console, { log }));
  return { handle: app.getRequestHandler(), close: () => app.close() };
}
