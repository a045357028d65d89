import type { Feature } from "@ceteris/runner";
import { addTraining } from "./command";
import { ENTRIES_TABLE } from "./entries";
import { foldersOf } from "./folders";
import { hubHost } from "./hub-host";
import { REFINER_ROUTES } from "./refiner/routes";
import { TRAINING_ROUTES } from "./routes";
import { TRAINING } from "./train";

export const feature = {
  kinds: [TRAINING],
  routes: { ...TRAINING_ROUTES, ...REFINER_ROUTES },
  commands: { train: [addTraining] },
  belongings: foldersOf,
  bundled: { tables: [ENTRIES_TABLE] },
  modelHost: hubHost,
} satisfies Feature;
