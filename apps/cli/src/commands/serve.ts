import { createServer, type RequestListener } from "node:http";
import { labOf } from "@ceteris/lab";
import { createGuard, listen, stopThreads } from "@ceteris/runner";
import { interruption, type OutputOptions, print, readSettings, withServices } from "@ceteris/terminal";
import { apiListener, warmUp } from "../server/api";
import { openDashboard } from "../server/dashboard";
import { work } from "./worker";

export async function serve(options: OutputOptions & { port: number; host: string }): Promise<void> {
  const env = await readSettings();
  const admit = createGuard(options.host, env.CETERIS_TOKEN);
  let open: (listener: RequestListener) => void;
  const ready = new Promise<RequestListener>((resolve) => {
    open = resolve;
  });
  // The port is taken first, so that a busy one is reported before any work starts. Early requests wait.
  const server = createServer(async (request, response) => {
    if (admit(request, response)) await (await ready)(request, response);
  });
  const url = await listen(server, options.host, options.port);
  const signal = interruption();
  try {
    await withServices(async (services) => {
      const lab = labOf(services);
      const dashboard = await openDashboard(new URL(url));
      const api = apiListener(lab);
      open((request, response) => (request.url?.startsWith("/api/") ? api : dashboard.handle)(request, response));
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
