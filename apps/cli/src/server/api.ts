import type { RequestListener } from "node:http";
import type { Lab } from "@ceteris/lab";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { Hono } from "hono";
import { compress } from "hono/compress";

export function apiListener(lab: Lab): RequestListener {
  const gzip = compress();
  const app = new Hono<{ Bindings: HttpBindings }>()
    .use((context, next) => {
      const { localAddress, remoteAddress } = context.env.incoming.socket;
      // Within one machine, compressing a reply takes longer than sending it.
      return remoteAddress === localAddress ? next() : gzip(context, next);
    })
    .all("*", ({ req }) => lab.handle(req.raw));
  // The providers' clients and Next need Node's own Request and Response.
  return getRequestListener(app.fetch, { overrideGlobalObjects: false });
}

/** The first page would otherwise wait for the API's code to load, and the form's first estimate for the word list. */
export async function warmUp(lab: Lab, url: string): Promise<void> {
  const draft = {
    method: "POST",
    body: JSON.stringify({ name: "warm-up", arms: ["range.low", "politeness.trust_bald"] }),
  };
  for (let round = 0; round < 2; round++) {
    await lab.handle(new Request(`${url}/api/drafts/estimate`, draft));
    await lab.handle(new Request(`${url}/api/catalog`));
  }
}
