import { join } from "node:path";
import { type Context, ROOT } from "@ceteris/runner";
import { findRun } from "@ceteris/store";
import { type Restored, restoreBundle } from "./restore";
import { verifyBundle } from "./verify";

const EXAMPLE = "hedged-answers";

/** Restores the study that ships with Ceteris. If it is here already, under any name, nothing changes. */
export async function restoreExample(context: Context): Promise<Pick<Restored, "study" | "added">> {
  const bundle = await verifyBundle(join(ROOT, "examples", "bundles", EXAMPLE));
  // Whoever has run the example's study file has a study of their own by that name.
  const isTaken = (await findRun(context.database, { name: EXAMPLE })) !== null;
  const { study, added } = await restoreBundle(context, bundle, isTaken ? `${EXAMPLE}-example` : undefined);
  return { study, added };
}
