import { type Route, refusalSchema, VERSION } from "@ceteris/runner";
import { OpenAPIHono, type RouteConfig } from "@hono/zod-openapi";
import { z } from "zod";

const JSON_TYPE = "application/json";

/** Describes the routes in OpenAPI 3.1. A schema that has an `id` becomes a component of that name. */
export function openApiOf(routes: Record<string, Route>): Record<string, unknown> {
  const api = new OpenAPIHono();

  // Zod converts its own schemas. The library's converter makes a component nullable if its first use is, and takes a
  // required number in a query for an optional one.
  function converted(schema: z.ZodType = z.object({})): z.core.JSONSchema.ObjectSchema {
    const text = JSON.stringify(z.toJSONSchema(schema, { io: "input" }));
    const { $schema: _, $defs = {}, ...rest } = JSON.parse(text.replaceAll("#/$defs/", "#/components/schemas/"));
    for (const name in $defs) api.openAPIRegistry.registerComponent("schemas", name, $defs[name]);
    return rest;
  }
  function parametersOf(schema: z.ZodType | undefined, place: "path" | "query"): object[] {
    const { properties = {}, required = [] } = converted(schema);
    return Object.entries(properties).map(([name, schema]) => ({
      name,
      in: place,
      required: required.includes(name),
      schema,
    }));
  }
  const contentOf = (schema: z.ZodType, type = JSON_TYPE): object => ({ [type]: { schema: converted(schema) } });

  for (const [key, { summary, path, query, body, reply, produces }] of Object.entries(routes)) {
    const [method = "", address] = key.split(" ");
    api.openAPIRegistry.registerPath({
      method: method.toLowerCase(),
      path: address,
      summary,
      parameters: [...parametersOf(path, "path"), ...parametersOf(query, "query")],
      request: body && { body: { required: true, content: contentOf(body) } },
      responses: {
        200: { description: summary, content: contentOf(reply, produces) },
        default: { description: "Why the request was refused.", content: contentOf(refusalSchema) },
      },
    } as RouteConfig);
  }
  return { ...api.getOpenAPI31Document({ openapi: "3.1.0", info: { title: "Ceteris", version: VERSION } }) };
}
