import { z } from "zod";
import { VERSION } from "../installation";
import type { Route } from "./route";

function schemaOf(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...plain } = z.toJSONSchema(schema, { io: "input" });
  return plain;
}

function parametersOf(schema: z.ZodType | undefined, place: "path" | "query"): object[] {
  const { properties = {}, required = [] } = schema ? schemaOf(schema) : {};
  return Object.entries(properties).map(([name, property]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema: property,
  }));
}

const REFUSAL = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

function operationOf({ summary, path, query, body, produces = "application/json" }: Route): object {
  return {
    summary,
    parameters: [...parametersOf(path, "path"), ...parametersOf(query, "query")],
    ...(body && { requestBody: { required: true, content: { "application/json": { schema: schemaOf(body) } } } }),
    responses: {
      200: { description: summary, content: { [produces]: {} } },
      default: {
        description: "Why the request was refused.",
        content: { "application/json": { schema: schemaOf(REFUSAL) } },
      },
    },
  };
}

export function openApiOf(routes: Record<string, Route>): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [key, route] of Object.entries(routes)) {
    const [method = "", path = ""] = key.split(" ");
    paths[path] = { ...paths[path], [method.toLowerCase()]: operationOf(route) };
  }
  return { openapi: "3.1.0", info: { title: "Ceteris", version: VERSION }, paths };
}
