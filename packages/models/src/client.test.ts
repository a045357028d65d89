import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { Client } from "./client";
import { settingsOf } from "./providers";

const OVERDUE_FACTOR = { timeoutMs: 300, stallMs: 100 };

async function serving(answer) {
  const server = createServer((request, response) => request.resume().on("end", () => answer(response, request)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

function post(settings) {
  const client = new Client({ key: null, ...settings });
  onTestFinished(() => client.close());
  return client.send("/chat/completions", { model: "m" }, OVERDUE_FACTOR);
}

test.each([
  ["a timeout", true, () => {}],
  ["a stall", true, (response) => response.write("{")],
  ["a reset", true, (response) => response.destroy()],
  ["a broken body", true, (response) => response.end('{"choices": [')],
  ["an error status", undefined, (response) => response.writeHead(500).end("{}")],
])("after %s, mayBeBilled is %s", async (_, mayBeBilled, answer) => {
  const failure = await post({ baseUrl: (await serving(answer)).url });
  expect([failure.fault, failure.mayBeBilled]).toEqual(["transient", mayBeBilled]);
});

test("a request that found no connection was not billed", async () => {
  const { server, url } = await serving(() => {});
  const failedHandshake = await post({ baseUrl: url.replace("http:", "https:") });
  server.closeAllConnections();
  await once(server.close(), "close");
  for (const failure of [failedHandshake, await post({ baseUrl: url })])
    expect([failure.fault, failure.mayBeBilled]).toEqual(["transient", undefined]);
});

test("Azure's version goes with each request, and its key in Azure's header", async () => {
  const { url } = await serving((response, { url, headers }) =>
    response.end(JSON.stringify({ url, key: headers["api-key"] })),
  );
  const env = {
    AZURE_BASE_URL: `${url}/openai/deployments/d/chat/completions?api-version=2025-04-01-preview`,
    AZURE_API_KEY: "k",
  };
  expect(await post(settingsOf("azure", env))).toEqual({
    body: { url: "/openai/deployments/d/chat/completions?api-version=2025-04-01-preview", key: "k" },
  });
});

test.each([
  ["https:", "HTTPS_PROXY", {}, true],
  ["https:", "https_proxy", { NO_PROXY: "example.org" }, true],
  ["https:", "HTTPS_PROXY", { NO_PROXY: "example.org,127.0.0.1" }, false],
  ["http:", "HTTP_PROXY", {}, false],
])("an %s call to this machine with %s and %j goes by the proxy: %s", async (protocol, variable, more, isProxied) => {
  const [target, proxy] = [await serving((response) => response.end("{}")), await serving(() => {})];
  const tunnels = [];
  proxy.server.on("connect", ({ url }, socket) => {
    tunnels.push(url);
    socket.end("HTTP/1.1 502 Bad Gateway\r\n\r\n");
  });
  const env = { LAB_BASE_URL: target.url.replace("http:", protocol), [variable]: proxy.url, ...more };
  expect((await post(settingsOf("lab", env))).mayBeBilled).toBeUndefined();
  expect(tunnels).toEqual(isProxied ? [new URL(target.url).host] : []);
});
