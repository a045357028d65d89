import { ofStudy, splitTables, tableSchema } from "@ceteris/features/study";
import { namePath, pageSchema, paging, route } from "@ceteris/runner";
import { z } from "zod";
import { turnDetailSchema, turnsOf } from "./turns";

const turnsQuery = paging.extend({ of: z.enum(["held-out", "training"]).default("held-out") });

export const REFINER_ROUTES = {
  "GET /api/studies/{name}/split": ofStudy({
    summary: "The effect of each refiner that is an arm both gated and ungated, split into wording and content.",
    reply: z.array(tableSchema),
    handle: ({ database }, run) => splitTables(database, run),
  }),
  "GET /api/training/{name}/turns": route({
    summary: "A refiner's collected turns, each with its wanted and unwanted replies and its scored candidates.",
    path: namePath,
    query: turnsQuery,
    reply: pageSchema(turnDetailSchema),
    handle: ({ database }, { path, query }) => turnsOf(database, path.name, query.of === "held-out", query),
  }),
};
