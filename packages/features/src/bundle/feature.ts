import type { Feature } from "@ceteris/runner";
import { addExport } from "./commands/export";
import { addImport } from "./commands/import";
import { BUNDLE_ROUTES } from "./routes";

export const feature = { routes: BUNDLE_ROUTES, commands: { results: [addExport, addImport] } } satisfies Feature;
