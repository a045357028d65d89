import { idPath, route } from "@ceteris/runner";
import { z } from "zod";
import { downloadOf } from "./download";
import { restoreExample } from "./example";

export const BUNDLE_ROUTES = {
  "POST /api/example": route({
    summary: "Restores the finished study on a real model that ships with Ceteris, unless it is here already.",
    reply: z.object({ study: z.string(), added: z.boolean() }),
    handle: restoreExample,
  }),
  "GET /api/runs/{id}/export": route({
    summary: "A run's bundle as a zip, or a follow-up's parent's. For an unfinished study this is recorded as a look.",
    path: idPath,
    produces: "application/zip",
    reply: z.file(),
    handle: (services, { path }) => downloadOf(services, path.id),
  }),
};
