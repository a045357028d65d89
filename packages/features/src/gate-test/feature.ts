import type { Feature } from "@ceteris/runner";
import { addCorruption } from "./command";
import { GATE_TEST } from "./perform";
import { CORRUPTION_ROUTES } from "./routes";

export const feature = {
  kinds: [GATE_TEST],
  routes: CORRUPTION_ROUTES,
  commands: { check: [addCorruption] },
} satisfies Feature;
