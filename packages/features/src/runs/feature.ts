import type { Feature } from "@ceteris/runner";
import { addRuns } from "./commands";
import { RUN_ROUTES } from "./routes";
export const feature = { routes: RUN_ROUTES, commands: { manage: [addRuns] } } satisfies Feature;
