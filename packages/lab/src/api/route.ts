import type { z } from "zod";
import type { Context } from "../context";
import type { Crew } from "../runs/crew";

export interface Services extends Context {
  crew: Crew;
}

/** The schemas both check a request and describe it in the OpenAPI document. */
export interface Route<Reply = unknown, Path = unknown, Query = unknown, Body = unknown> {
  summary: string;
  path?: z.ZodType<Path>;
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** The media type, when the reply is not JSON. */
  produces?: string;
  handle(services: Services, input: { path: Path; query: Query; body: Body }): Reply | Promise<Reply>;
}

export function route<Reply, Path, Query, Body>(definition: Route<Reply, Path, Query, Body>): Route<Reply> {
  return definition;
}
