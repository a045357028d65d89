import type { Feature } from "@ceteris/runner";
import { COLLECTION } from "./collections";
import { IMPORTS_ROUTES } from "./routes";

export const feature = { kinds: [COLLECTION], routes: IMPORTS_ROUTES } satisfies Feature;
