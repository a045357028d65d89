import { ofStudy, type Routes } from "../api/route";
import { type SplitTable, splitTables } from "./split";

export type RefinerEndpoints = {
  "GET /api/studies/{name}/split": { reply: SplitTable[] };
};

export const REFINER_ROUTES: Routes<RefinerEndpoints> = {
  "GET /api/studies/{name}/split": ofStudy(
    { summary: "The effect of each refiner that is an arm both gated and ungated, split into wording and content." },
    ({ database }, run) => splitTables(database, run),
  ),
};
