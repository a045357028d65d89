import { connectionTestSchema, listProviders, providerStatusSchema } from "@ceteris/models";
import { namePath, type Route, route, VERSION, word } from "@ceteris/runner";
import { restoreSchema } from "@ceteris/store";
import { z } from "zod";
import type * as listed from "../feature-list";
import { FEATURES } from "../features";

const OWN_ROUTES = {
  "GET /api/health": route({
    summary: "Answers 200 while the database and the queue can be reached.",
    reply: z.object({
      ok: z.boolean(),
      version: z.string(),
      database: z.enum(["embedded", "postgres"]),
      queue: z.enum(["database", "redis"]).describe("Where this process gets its jobs."),
    }),
    async handle({ database, redis }) {
      await Promise.all([database.query("SELECT 1"), redis?.ping()]);
      return {
        ok: true,
        version: VERSION,
        database: database.embedded ? "embedded" : "postgres",
        queue: redis ? "redis" : "database",
      } as const;
    },
  }),
  "GET /api/providers": route({
    summary: "Which providers are set up. Never their keys or addresses.",
    reply: z.array(providerStatusSchema),
    handle: ({ env }) => listProviders(env),
  }),
  "POST /api/providers/{name}/test": route({
    summary: "Tests the connection to a provider, and lists its models.",
    path: namePath,
    body: z.strictObject({ model: word.optional() }),
    reply: connectionTestSchema,
    handle: ({ gateway }, { path, body }) => gateway.testConnection(path.name, body.model),
  }),
  "GET /api/storage": route({
    summary: "Whether the database was made in place of a lost one, and from which snapshot.",
    reply: z.object({ restore: restoreSchema.nullable() }),
    handle: async ({ database }) => ({ restore: await database.lastRestore() }),
  }),
  "GET /api/openapi.json": route({
    summary: "This document.",
    reply: z.record(z.string(), z.unknown()),
    handle: async (): Promise<Record<string, unknown>> => (await import("./openapi")).openApiOf(ROUTES),
  }),
};

export const ROUTES: Record<string, Route> = Object.assign({}, OWN_ROUTES, ...FEATURES.map(({ routes }) => routes));

/** A union of tables of routes, one for each feature. */
type Tables = typeof OWN_ROUTES | Extract<(typeof listed)[keyof typeof listed], { routes: object }>["routes"];

type KeysOf<Table> = Table extends unknown ? keyof Table : never;

type EndpointOf<Table, Key extends string> =
  Table extends Record<Key, Route<infer Reply, infer _Path, infer Query, infer Body>>
    ? { query: Partial<Query>; body: z.input<Body>; reply: Reply }
    : never;

/** What a client sends to each route and gets back. A part that the route does not take is `never`. */
export type Endpoints = { [Key in KeysOf<Tables>]: EndpointOf<Tables, Key> };
