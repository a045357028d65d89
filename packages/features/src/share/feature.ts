import type { Feature } from "@ceteris/runner";
import { addShare } from "./command";
import { SHARE_ROUTES } from "./routes";

export const feature = { routes: SHARE_ROUTES, commands: { results: [addShare] } } satisfies Feature;
