import { existsSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import { InputError } from "@ceteris/input";
import type { Lab } from "@ceteris/lab";
import { ROOT } from "@ceteris/runner";

export interface Dashboard {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  close(): Promise<void>;
}

export async function openDashboard(lab: Lab, { hostname, port }: URL): Promise<Dashboard> {
  const dir = join(ROOT, "apps", "web");
  if (!existsSync(join(dir, ".next", "BUILD_ID")))
    throw new InputError('The dashboard is not built. Run "npm run build".');
  // Next bundles its own copy of whatever a route imports, which would open a second database. So it is handed this one.
  Object.assign(globalThis, { ceterisLab: lab });
  process.env.NEXT_TELEMETRY_DISABLED = "1";
  const { default: next } = await import("next");
  const app = next({ dir, dev: false, quiet: true, hostname, port: Number(port) });
  // Even when quiet, Next announces its start-up on standard output, which is for our own result alone.
  const { log } = console;
  console.log = (): void => {};
  await app.prepare().finally(() => Object.assign(console, { log }));
  return { handle: app.getRequestHandler(), close: () => app.close() };
}

/** The first page would otherwise wait for the API's code to load, and the form's first estimate for the word list. */
export async function warmUp(lab: Lab, url: string): Promise<void> {
  const draft = {
    method: "POST",
    body: JSON.stringify({ name: "warm-up", arms: ["range.low", "politeness.trust_bald"] }),
  };
  await fetch(`${url}/api/health`, { signal: AbortSignal.timeout(5000) }).catch(() => {});
  for (let round = 0; round < 2; round++) {
    await lab.handle(new Request(`${url}/api/drafts/estimate`, draft));
    await lab.handle(new Request(`${url}/api/catalog`));
  }
}
