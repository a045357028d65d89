import { isDeepStrictEqual } from "node:util";
import { checkPlay, checkStudy, type Locate, parseInput, refuse } from "@ceteris/study";
import { z } from "zod";
import type { Row } from "./table";

const look = z.object({ at: z.string(), cause: z.string(), games: z.int(), replays: z.int() });
const runSchema = z.object({
  status: z.enum(["running", "paused", "cancelled", "done"]),
  versions: z.object({ ceteris: z.string(), rules: z.int(), prompts: z.int() }),
  looks: z.array(look),
  models_served: z.array(z.object({ model: z.string(), servedBy: z.string(), calls: z.int() })),
});
const editSchema = z.strictObject({
  study: z.string(),
  game: z.int(),
  replay: z.string().nullable(),
  statement: z.string(),
  index: z.int(),
  original: z.string(),
  text: z.string(),
  replicates: z.int(),
});

function checkWhatIfSettings(settings: Row, locate: Locate): Row {
  try {
    return checkPlay({ ...settings, games: 1 });
  } catch (error) {
    return refuse(locate, ["spec"], (error as Error).message);
  }
}

/** Checks the row of a study, or with `studyId` of a what-if made from that study. */
export function checkRun(row: Row, studyId: string | null, locate: Locate): void {
  parseInput(runSchema, row, locate);
  const spec = row.spec as Row;
  let checked: Row;
  if (studyId === null) checked = checkStudy(spec, (path) => `${locate(path)}: spec`);
  else {
    const { edit, ...play } = spec;
    checked = {
      ...checkWhatIfSettings(play, locate),
      games: 0,
      edit: parseInput(editSchema, edit, locate, ["spec", "edit"]),
    };
  }
  if (!isDeepStrictEqual(checked, spec)) refuse(locate, ["spec"], "it lacks settings that every stored run has.");
  const expected =
    studyId === null
      ? { kind: "study", parent_id: null, name: spec.name }
      : { kind: "what-if", parent_id: studyId, name: `what-if:${row.id}` };
  for (const [column, value] of Object.entries(expected)) {
    if (row[column] !== value) refuse(locate, [column], `it must be ${JSON.stringify(value)}.`);
  }
}
