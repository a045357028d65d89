import { createServer } from "node:http";
import { labOf } from "@ceteris/lab";
import { createGuard, listen, stopThreads } from "@ceteris/runner";
import { interruption, type OutputOptions, print, readSettings, withServices } from "@ceteris/terminal";
import { openDashboard, warmUp } from "../server/dashboard";
import { work } from "./worker";

export async function serve(options: OutputOptions & { port: number; host: string }): Promise<void> {
  const env = await readSettings();
  const admit = createGuard(options.host, env.CETERIS_TOKEN);
  let open: (dashboard: Awaited<ReturnType<typeof openDashboard>>) => void;
  const ready = new Promise<Parameters<typeof open>[0]>((resolve) => {
    open = resolve;
  });
  // The port is taken first, so that a busy one is reported before any work starts. Early requests wait.
  const server = createServer(async (request, response) => {
    if (admit(request, response)) await (await ready).handle(request, response);
  });
  const url = await listen(server, options.host, options.port);
  const signal = interruption();
  try {
    await withServices(async (services) => {
      const lab = labOf(services);
      const dashboard = await openDashboard(lab, new URL(url));
      open(dashboard);
      await warmUp(lab, url);
      const hint = env.CETERIS_TOKEN ? "\nOpen it once with ?token= and the value of CETERIS_TOKEN." : "";
      print(options, { url }, () => `Ceteris is at ${url}${hint}`);
      await work(lab, signal);
      server.close();
      await dashboard.close();
    });
  } finally {
    server.close();
    server.closeAllConnections();
    await stopThreads();
  }
}
