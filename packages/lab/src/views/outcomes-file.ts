import type { RunOf } from "@ceteris/store/tables";
import { formatOutcomeTable, measuredIn } from "@ceteris/study";
import type { Context } from "../context";
import { noteLook } from "../runs/control";
import { isHidden, resultsOf } from "./results";

/** The table that `ceteris analyze` reads. Taking it from an unfinished study counts as a look. */
export async function outcomesFileOf(context: Context, run: RunOf<"study">): Promise<string> {
  if (isHidden(run)) await noteLook(context, run, "exported");
  const { rows } = await resultsOf(context.database, run);
  return formatOutcomeTable(
    rows,
    measuredIn(run.spec).map(({ name }) => name),
  );
}
