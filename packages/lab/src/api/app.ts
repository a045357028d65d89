import { LIMITS } from "@ceteris/experiment";
import { errorCode, InputError, NotFoundError, parseInput } from "@ceteris/input";
import { sizeInWords } from "@ceteris/models";
import { isDecodable, type Refusal, type Route, type Services } from "@ceteris/runner";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { ROUTES } from "./routes";

type Env = { Bindings: { services: Services; signal: AbortSignal } };

const STATUS: Record<string, number> = { bad_input: 400, not_found: 404, hidden: 409, paused: 503 };
const HEADERS = { "cache-control": "no-store" };
/** Room for a whole study file, escaped within JSON. */
const BODY_BYTES = 2 * LIMITS.fileBytes;

function refuseBody(limit: number): never {
  const size = limit < 1e6 ? `${limit / 1024} kB` : sizeInWords(limit);
  throw new InputError(`The request's body is over the limit of ${size}.`);
}

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text.trim() || "{}");
  } catch (error) {
    throw new InputError(`The request's body is not JSON: ${(error as Error).message}.`);
  }
}

/** Hono's validators are left out: they demand a content type and a body, and give zod's messages in place of ours. */
async function answer({ path, query, body, produces, handle }: Route, { req, env }: Context<Env>): Promise<Response> {
  const given = [...new URL(req.url).searchParams].filter(([, value]) => value !== "");
  const reply = await handle(env.services, {
    signal: env.signal,
    path: path && parseInput(path, req.param()),
    query: query && parseInput(query, Object.fromEntries(given)),
    body: body && parseInput(body, jsonOf(await req.text()), (at) => (at.length > 0 ? "" : "The request's body")),
  });
  if (reply instanceof Response) return reply;
  if (!produces) return Response.json(reply, { headers: HEADERS });
  return new Response(reply as string, {
    headers: { ...HEADERS, "content-type": `${produces}; charset=utf-8`, "content-disposition": "attachment" },
  });
}

export const app = new Hono<Env>();

// Hono would pass such an address on as it stands.
app.use(({ req }, next) => {
  if (!isDecodable(new URL(req.url).pathname)) throw new InputError("The address is not properly encoded.");
  return next();
});

for (const [key, definition] of Object.entries(ROUTES)) {
  const [method = "", path = ""] = key.split(" ");
  const maxSize = definition.bodyBytes ?? BODY_BYTES;
  const limit = bodyLimit({ maxSize, onError: () => refuseBody(maxSize) });
  app.on(method, path.replace(/\{(\w+)\}/g, ":$1"), limit, (context) => answer(definition, context));
}

app.notFound(({ req }) => {
  throw new NotFoundError(`The API has no ${req.method} ${new URL(req.url).pathname}. See /api/openapi.json.`);
});

app.onError((error, { req, env }) => {
  const code = String(errorCode(error));
  const status = STATUS[code];
  if (!status) env.services.log.error({ request: `${req.method} ${req.path}`, error: error.stack }, "request failed");
  const refusal: Refusal["error"] = status
    ? { code, message: error.message, field: (error as InputError).field }
    : { code: "internal", message: "Something went wrong. The server's log has the details." };
  return Response.json({ error: refusal }, { status: status ?? 500, headers: HEADERS });
});
