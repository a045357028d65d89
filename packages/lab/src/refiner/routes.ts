import { z } from "zod";
import type { Page } from "../api/replies";
import { paging, studyPath } from "../api/requests";
import { ofStudy, type Routes, route } from "../api/route";
import type { Paging } from "../views/paging";
import { type SplitTable, splitTables } from "./split";
import { type TurnDetail, turnsOf } from "./turns";

const turnsQuery = paging.extend({ of: z.enum(["held-out", "training"]).default("held-out") });

export type RefinerEndpoints = {
  "GET /api/studies/{name}/split": { reply: SplitTable[] };
  "GET /api/training/{name}/turns": { query: Partial<Paging & z.output<typeof turnsQuery>>; reply: Page<TurnDetail> };
};

export const REFINER_ROUTES: Routes<RefinerEndpoints> = {
  "GET /api/studies/{name}/split": ofStudy(
    { summary: "The effect of each refiner that is an arm both gated and ungated, split into wording and content." },
    ({ database }, run) => splitTables(database, run),
  ),
  "GET /api/training/{name}/turns": route({
    summary: "A refiner's collected turns, each with its wanted and unwanted replies and its scored candidates.",
    path: studyPath,
    query: turnsQuery,
    handle: ({ database }, { path, query }) => turnsOf(database, path.name, query.of === "held-out", query),
  }),
};
