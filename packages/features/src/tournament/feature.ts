import type { Feature } from "@ceteris/runner";
import { addPlay } from "./commands/play";
import { TOURNAMENT } from "./launch";
import { TOURNAMENTS_ROUTES } from "./routes";

export const feature = {
  kinds: [TOURNAMENT],
  routes: TOURNAMENTS_ROUTES,
  commands: { run: [addPlay] },
} satisfies Feature;
