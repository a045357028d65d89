import { createServer, request } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { createGuard } from "./guard";
import { listen } from "./listen";

const TOKEN = "a-long-enough-token";

async function ask(token, path, headers = {}, method = "GET") {
  const admit = createGuard("127.0.0.1", token);
  const server = createServer((incoming, response) => admit(incoming, response) && response.end());
  const url = await listen(server, "127.0.0.1", 0);
  onTestFinished(() => server.close());
  const given = typeof headers === "function" ? headers(url) : headers;
  return new Promise((resolve) =>
    request(url, { path, method, headers: given, agent: false }, (response) => resolve(response.resume())).end(),
  );
}

it.each([
  ["a script with no browser headers", "/api/studies", {}, 200],
  ["its own pages", "/api/studies", (origin) => ({ origin, "sec-fetch-site": "same-origin" }), 200],
  ["localhost through a tunnel", "/", { host: "localhost:9" }, 200],
  [
    "a link from elsewhere to a page",
    "/studies/x",
    { "sec-fetch-site": "cross-site", "sec-fetch-dest": "document" },
    200,
  ],
  [
    "a link from elsewhere to the API",
    "/api/studies/x/outcomes.csv",
    { "sec-fetch-site": "cross-site", "sec-fetch-dest": "document" },
    403,
  ],
  ["another origin", "/api/studies", { origin: "https://elsewhere.example" }, 403],
  ["another port of this machine", "/api/studies", { origin: "http://127.0.0.1:9" }, 403],
  ["a sandboxed frame", "/api/studies", { origin: "null" }, 403],
  ["an image on another site", "/api/studies", { "sec-fetch-site": "same-site", "sec-fetch-dest": "image" }, 403],
  ["an address that is no UTF-8", "/api/studies/%ff", {}, 400],
  ["a page's address with half an escape", "/studies/%f", {}, 400],
  ["a foreign Host", "/api/studies", { host: "elsewhere.example" }, 403],
  ["a Host that only starts like loopback", "/", { host: "127.0.0.1.elsewhere.example" }, 403],
])("answers %s", async (_, path, headers, status) => {
  expect((await ask(undefined, path, headers)).statusCode).toBe(status);
});

it.each([
  ["/api/studies", {}, 401],
  ["/?token=wrong", {}, 401],
  ["/api/health", {}, 200],
  ["/api/health", { host: "lab.example/api/studies?" }, 403],
  ["/api/studies", { authorization: `Bearer ${TOKEN}`, host: "lab.example" }, 200],
  ["/", { cookie: `theme=dark; ceteris_token=${TOKEN}` }, 200],
  ["/api/studies", { cookie: `ceteris_token=${TOKEN}`, origin: "https://elsewhere.example" }, 403],
])("with a token, answers %s %j", async (path, headers, status) => {
  expect((await ask(TOKEN, path, headers)).statusCode).toBe(status);
});

it.each([
  ["GET", "/rate", 200],
  ["GET", "/_next/static/chunks/app/rate/page-0a1b.js", 200],
  ["POST", "/api/sheet", 200],
  ["POST", "/api/sheet/labels", 200],
  ["POST", "/rate", 401],
  ["GET", "/rate/more", 401],
  ["GET", "/api/sheet", 401],
  ["POST", "/api/sheets", 401],
  ["POST", "/api/sheet/../studies", 401],
  ["GET", "/studies/x/../../rate", 401],
  ["GET", "/_next/static/../../api/studies", 401],
  ["GET", "/_next/static/%2e%2e/%2e%2e/api/studies", 401],
  ["GET", "/_next/data/x/index.json", 401],
])("lets a rater without the server's token reach only their sheet: %s %s", async (method, path, status) => {
  expect((await ask(TOKEN, path, {}, method)).statusCode).toBe(status);
});

it("trades a token in the address for a cookie, and stays on this server", async () => {
  const { statusCode, headers } = await ask(TOKEN, `//studies?page=2&token=${TOKEN}`);
  expect([statusCode, headers.location]).toEqual([303, "/studies?page=2"]);
  expect(headers["set-cookie"][0]).toMatch(new RegExp(`^ceteris_token=${TOKEN};.*HttpOnly`));
});

it("needs a good token to serve beyond loopback", () => {
  expect(() => createGuard("0.0.0.0", undefined)).toThrow(/Set CETERIS_TOKEN/);
  expect(() => createGuard("0.0.0.0", "short")).toThrow(/at least 16/);
});
