import type { Endpoints } from "@ceteris/lab";
import type { Page, Refusal } from "@ceteris/runner";

export type Endpoint = keyof Endpoints;
export type Reply<E extends Endpoint> = Endpoints[E]["reply"];

type PathNames<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | PathNames<Rest> : never;

/** The path's parameters, with the endpoint's `query` or `body`. */
export type Input<E extends Endpoint> = Record<PathNames<E>, string | number> & { query?: Endpoints[E]["query"] } & ([
    Endpoints[E]["body"],
  ] extends [never]
    ? unknown
    : { body: Endpoints[E]["body"] });

class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly field?: Refusal["error"]["field"],
  ) {
    super(message);
  }
}

export type Params = Record<string, string | number | boolean | null | undefined>;

export function withQuery(path: string, query: Params = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null && value !== "");
  const search = new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString();
  return search ? `${path}?${search}` : path;
}

function reach(address: string, request: RequestInit): Promise<Response> {
  return fetch(address, request).catch(() => {
    throw new ApiError("unreachable", "The Ceteris server does not answer. Check that it is still running.");
  });
}

export async function call<E extends Endpoint>(endpoint: E, input: Input<E>, signal?: AbortSignal): Promise<Reply<E>> {
  const [method, template] = endpoint.split(" ") as [string, string];
  const { query, body = {}, ...names } = input as { query?: Params; body?: unknown };
  const path = template.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(String((names as Params)[name])));
  const sent = method === "POST" && { headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  return replyIn(await reach(withQuery(path, query), { method, signal, ...sent }));
}

async function replyIn<Body>(response: Response): Promise<Body> {
  const reply: unknown = await response.json().catch(() => null);
  if (response.ok && reply !== null) return reply as Body;
  const refusal = (reply as Refusal | null)?.error;
  const { code = "unreadable", message = `The server answered ${response.status}.`, field } = refusal ?? {};
  throw new ApiError(code, message, field);
}

/** For a file that takes long to make, or may be refused, where a plain link would show neither. */
export async function fileAt(address: string, signal: AbortSignal): Promise<Blob> {
  const response = await reach(address, { signal });
  return response.ok ? response.blob() : replyIn<never>(response);
}

const LARGEST_PAGE = 500;

/** Every row of a paged list. */
export async function allPages<Item>(
  read: (paging: { page: number; pageSize: number }) => Promise<Page<Item>>,
): Promise<Item[]> {
  const rows: Item[] = [];
  for (let page = 1; ; page += 1) {
    const { items, total } = await read({ page, pageSize: LARGEST_PAGE });
    rows.push(...items);
    if (items.length === 0 || rows.length >= total) return rows;
  }
}
