import type { Feature } from "@ceteris/runner";
import { addMeasure } from "./command";
import { MEASURES_ROUTES } from "./routes";

export const feature = { routes: MEASURES_ROUTES, commands: { check: [addMeasure] } } satisfies Feature;
