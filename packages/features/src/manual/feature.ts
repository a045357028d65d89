import { type Feature, route } from "@ceteris/runner";
import { z } from "zod";
import { INDEX, manualPage, readDocs } from "./pages";

const routes = {
  "GET /api/manual": route({
    summary: "A page of the manual, as HTML whose links lead to the dashboard's pages of it.",
    query: z.object({
      page: z
        .string()
        .max(200)
        .regex(/^[\w-]+(\/[\w-]+)*$/, "must be a page's path in the manual, such as guides/plan")
        .default(INDEX)
        .describe("The page's path below docs/, with no extension. The index by default."),
    }),
    reply: z.object({ title: z.string(), html: z.string() }),
    handle: (_, { query }) => manualPage(query.page),
  }),
  "GET /api/manual/images/{name}": route({
    summary: "A picture in the manual.",
    path: z.object({ name: z.string().regex(/^[\w-]{1,100}\.png$/, "must be the name of a PNG file") }),
    produces: "image/png",
    reply: z.string(),
    handle: async (_, { path }) =>
      new Response(await readDocs(`images/${path.name}`), { headers: { "content-type": "image/png" } }),
  }),
};

export const feature = { routes } satisfies Feature;
