import { hash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { InputError } from "@ceteris/input";

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i;
/** A name and a port. With more in it, the address that a route sees would not be the one that was sent. */
const HOST = /^[^/\\?#@]+$/;
const TOKEN = /^[\w.~-]{16,}$/;
const COOKIE = "ceteris_token";
const HEADERS = { "x-frame-options": "DENY", "x-content-type-options": "nosniff", "referrer-policy": "same-origin" };

/**
 * What is served without the server's token: its health, and a rater's page with its files and its routes, which check
 * the rater's own token. They are matched as sent, since what comes after may resolve `..` or `%2e` in another way.
 */
const OPEN = [
  /^GET \/(api\/health|rate|icon\.svg)(\?[^#]*)?$/,
  /^GET \/_next\/static(\/[\w-][\w.-]*)+$/,
  /^POST \/api\/sheet(\/[a-z]+)?$/,
];

/** Answers a request that may not go on, and says whether it may. */
export type Guard = (request: IncomingMessage, response: ServerResponse) => boolean;

function urlOf(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}

export function isDecodable(path: string): boolean {
  try {
    decodeURIComponent(path);
    return true;
  } catch {
    return false;
  }
}

function isFromAnotherOrigin({ headers }: IncomingMessage, url: URL): boolean {
  if (headers.origin !== undefined) return urlOf(headers.origin)?.host !== url.host;
  // A link from elsewhere may open a page, but nothing else.
  const opensPage = headers["sec-fetch-dest"] === "document" && !url.pathname.startsWith("/api/");
  return /^(cross|same)-site$/.test(String(headers["sec-fetch-site"])) && !opensPage;
}

function tokensIn({ headers }: IncomingMessage): (string | undefined)[] {
  return [
    /^Bearer (.+)$/i.exec(headers.authorization ?? "")?.[1],
    new RegExp(`(?:^|; )${COOKIE}=([^;]*)`).exec(headers.cookie ?? "")?.[1],
  ];
}

/** The server spends money, and any page that the user has open can send requests to this machine. */
export function createGuard(host: string, token: string | undefined): Guard {
  if (!token && !LOOPBACK.test(host)) {
    throw new InputError(
      `Serving on ${host} would let others spend your money. Set CETERIS_TOKEN, such as to the output of "openssl rand -hex 24".`,
    );
  }
  if (token && !TOKEN.test(token))
    throw new InputError("CETERIS_TOKEN must be at least 16 letters, digits, dots, dashes or underscores.");
  const isToken = (given: string | null | undefined): boolean =>
    Boolean(token && given && timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", token, "buffer")));

  return (request, response) => {
    const refuse = (status: number, code: string, message: string): false => {
      response
        .writeHead(status, { "content-type": "application/json" })
        .end(JSON.stringify({ error: { code, message } }));
      return false;
    };
    response.setHeaders(new Map(Object.entries(HEADERS)));
    const isWellFormed = HOST.test(request.headers.host ?? "") && request.url?.startsWith("/");
    const url = isWellFormed ? urlOf(`http://${request.headers.host}${request.url}`) : undefined;
    // A name that an outsider points at 127.0.0.1 would make their page our origin. With a token it gains them nothing.
    if (!url || (!token && !LOOPBACK.test(url.hostname)))
      return refuse(403, "foreign_host", "This server answers only to localhost.");
    if (isFromAnotherOrigin(request, url))
      return refuse(403, "foreign_origin", "Requests from another origin are refused.");
    // Next fails on such an address before any route sees it.
    if (!isDecodable(url.pathname)) return refuse(400, "bad_input", "The address is not properly encoded.");
    if (!token || OPEN.some((pattern) => pattern.test(`${request.method} ${request.url}`))) return true;
    if (isToken(url.searchParams.get("token"))) {
      url.searchParams.delete("token");
      const location = `${url.pathname.replace(/^\/+/, "/")}${url.search}`;
      response.writeHead(303, { location, "set-cookie": `${COOKIE}=${token}; Path=/; HttpOnly; SameSite=Lax` }).end();
      return false;
    }
    return (
      tokensIn(request).some(isToken) ||
      refuse(401, "token", "Add ?token= and the value of CETERIS_TOKEN to the address, or send it as a bearer token.")
    );
  };
}
