import { once } from "node:events";
import { createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { listen } from "@ceteris/runner";
import { expect, it, onTestFinished } from "vitest";
import { apiListener } from "./api";

// Only Linux has a second loopback address to send from.
it.skipIf(process.platform !== "linux")("compresses a reply only for another address than its own", async () => {
  const server = createServer(apiListener({ handle: async (asked) => Response.json(await asked.text()) }));
  const url = await listen(server, "127.0.0.1", 0);
  onTestFinished(() => server.close());
  async function replyTo(localAddress) {
    const options = { method: "POST", localAddress, agent: false, headers: { "accept-encoding": "gzip" } };
    const [response] = await once(request(`${url}/api/echo`, options).end("café"), "response");
    return [response.headers["content-encoding"], await buffer(response)];
  }
  const [near, far] = [await replyTo("127.0.0.1"), await replyTo("127.0.0.2")];
  expect([near[0], String(near[1])]).toEqual([undefined, '"café"']);
  expect([far[0], String(gunzipSync(far[1]))]).toEqual(["gzip", '"café"']);
});
