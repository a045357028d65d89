import type { Database } from "@ceteris/store";
import type { z } from "zod";
import type { Services } from "../context";

/**
 * One route of the API, listed under a key such as "GET /api/studies/{name}". Its schemas check the request, describe
 * the route in the OpenAPI document, and type both the handler and the dashboard's calls.
 */
export interface Route<Reply = unknown, Path = unknown, Query = unknown, Body extends z.ZodType = z.ZodType> {
  summary: string;
  path?: z.ZodType<Path>;
  query?: z.ZodType<Query>;
  body?: Body;
  /** The compiler holds the handler to it, and so do the tests. A running server does not check it. */
  reply: z.ZodType<Reply>;
  /** The media type of a file to download. The handler gives its text, or a whole `Response`. */
  produces?: string;
  /** The largest body, where that is more than a study file. */
  bodyBytes?: number;
  /** `signal` aborts when the client has gone. */
  handle(
    services: Services,
    input: { path: Path; query: Query; body: z.output<Body>; signal: AbortSignal },
  ): NoInfer<Reply> | Promise<NoInfer<Reply> | Response>;
}

export function route<Reply, Path, Query = never, Body extends z.ZodType = z.ZodNever>(
  definition: Route<Reply, Path, Query, Body>,
): Route<Reply, Path, Query, Body> {
  return definition;
}

/** A route below something that its path names. The handler gets that thing, and then the rest of the request. */
export type RouteBelow<Path, Found> = <Reply, Query = never, Body extends z.ZodType = z.ZodNever>(
  definition: Omit<Route<Reply, unknown, Query, Body>, "handle" | "path"> & {
    handle(services: Services, found: Found, input: { query: Query; body: z.output<Body> }): Promise<NoInfer<Reply>>;
  },
) => Route<Reply, Path, Query, Body>;

export function routesBelow<Path, Found>(
  path: z.ZodType<Path>,
  find: (database: Database, path: Path) => Promise<Found>,
): RouteBelow<Path, Found> {
  return (definition) => ({
    ...definition,
    path,
    handle: async (services, input) => definition.handle(services, await find(services.database, input.path), input),
  });
}
