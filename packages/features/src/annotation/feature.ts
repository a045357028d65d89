import type { Feature } from "@ceteris/runner";
import { addAnnotation } from "./commands/annotate";
import { ANNOTATION_ROUTES } from "./routes";
import { ANNOTATION_TABLES } from "./tables/bundled";
import { AnnotationRows } from "./tables/row-checks";
import { contentsOfTasks } from "./tasks";

export const feature = {
  routes: ANNOTATION_ROUTES,
  commands: { check: [addAnnotation] },
  belongings: async ({ database }, runs) =>
    (await contentsOfTasks(database, { runId: { in: runs.map(({ id }) => id) } })).map((what) => ({ what })),
  bundled: { tables: ANNOTATION_TABLES, checks: () => new AnnotationRows() },
} satisfies Feature;
