// A site's data are the replies of the API's own routes.
import { features, type Page, type Route, type Services } from "@ceteris/runner";
import { z } from "zod";

export const STUDY = "GET /api/studies/{name}";

export type Values = Record<string, string | number | boolean | undefined>;

/** A route, with the values for its path and its query. */
export interface Asked {
  endpoint: string;
  path?: Values;
  query?: Values;
}

export type Ask = <Reply>(asked: Asked) => Promise<Reply>;

const LARGEST_PAGE = 500;

function allRoutes(): Record<string, Route> {
  return Object.assign({}, ...features().map(({ routes }) => routes));
}

/** The names that a route's query takes. */
export function queryOf(endpoint: string): string[] {
  const query = allRoutes()[endpoint]?.query;
  return query instanceof z.ZodObject ? Object.keys(query.shape) : [];
}

/**
 * The routes directly below a study that the pages' code names, so that a new panel's data join the site by themselves.
 * Each is asked once, or once for each effect if its query can't be empty. A file's route may record a look, and is none.
 */
export function routesNamedIn(script: string): Record<"ofStudy" | "ofEffect", string[]> {
  const named = Object.entries(allRoutes()).filter(
    ([endpoint, { produces }]) =>
      !produces && /^GET \/api\/studies\/\{name\}\/[^{]+$/.test(endpoint) && script.includes(`"${endpoint}"`),
  );
  const needing = (isNeeded: boolean): string[] =>
    named.filter(([, { query }]) => (query?.safeParse({}).success === false) === isNeeded).map(([key]) => key);
  return { ofStudy: needing(false), ofEffect: needing(true) };
}

/** A list that the API gives a page at a time comes whole. */
export function askerOf(services: Services, signal: AbortSignal): Ask {
  const routes = allRoutes();
  return async <Reply>({ endpoint, path, query = {} }: Asked): Promise<Reply> => {
    const route = routes[endpoint] as Route;
    const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
    const parsed = route.query?.parse(Object.fromEntries(given)) as Values | undefined;
    const read = async (query?: Values): Promise<unknown> => {
      signal.throwIfAborted();
      return route.handle(services, { path, query, body: undefined, signal });
    };
    if (!parsed?.pageSize) return (await read(parsed)) as Reply;
    const items: unknown[] = [];
    for (let page = 1; ; page += 1) {
      const reply = (await read({ ...parsed, page, pageSize: LARGEST_PAGE })) as Page<unknown>;
      items.push(...reply.items);
      if (page * LARGEST_PAGE >= reply.total) return { ...reply, items } as Reply;
    }
  };
}

/** The address that a page would fetch, with its query in order. */
export function addressOf({ endpoint, path = {}, query = {} }: Asked, shown: (text: string) => string): string {
  const template = endpoint.slice("GET ".length);
  const filled = template.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(shown(`${path[name]}`)));
  const search = new URLSearchParams();
  for (const name of Object.keys(query).sort())
    if (query[name] !== undefined && query[name] !== "") search.set(name, shown(`${query[name]}`));
  return `${filled}?${search}`;
}
