import type { Feature } from "@ceteris/runner";
import { addTraces } from "./command";
import { TRACE } from "./perform";
import { TRACES_ROUTES } from "./routes";

export const feature = { kinds: [TRACE], routes: TRACES_ROUTES, commands: { results: [addTraces] } } satisfies Feature;
