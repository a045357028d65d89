import type { Feature } from "@ceteris/runner";
import { WHAT_IF } from "./launch";
import { WHAT_IF_ROUTES } from "./routes";

export const feature = { kinds: [WHAT_IF], routes: WHAT_IF_ROUTES } satisfies Feature;
