import type { Feature } from "@ceteris/runner";
import { addAgree } from "./commands/agree";
import { addValidation } from "./commands/validate";
import { VALIDATION } from "./perform";
import { VALIDATION_ROUTES } from "./routes";

export const feature = {
  kinds: [VALIDATION],
  routes: VALIDATION_ROUTES,
  commands: { check: [addValidation, addAgree] },
} satisfies Feature;
