import { InputError } from "@ceteris/models";
import { quote } from "@ceteris/study";
import type { Query } from "../database/connections";
import { ownName, runName } from "./run-rows";
import type { Row } from "./table";

const UNFINISHED = "It was unfinished when it was exported.";

/** A bundle's runs as they are to be stored, the first under `newName`. Nothing may start spending by being imported. */
export function onArrival(runs: readonly Row[], newName?: string): Row[] {
  const first = runs[0] as Row & { kind: string; name: string };
  const name = newName ?? ownName(first);
  return runs.map((run) => {
    const spec = run.spec as Row;
    return {
      ...run,
      ...(run.status === "running" && { status: "paused", reason: UNFINISHED }),
      ...(run === first && { name: runName(first.kind, name), spec: "name" in spec ? { ...spec, name } : spec }),
      ...(run.kind === "what-if" && { spec: { ...spec, edit: { ...(spec.edit as Row), study: name } } }),
    };
  });
}

/** The name of the bundle's first run, if it is here. Throws if there is no room for it. */
export async function nameHere(query: Query, runs: readonly Row[]): Promise<string | undefined> {
  const known = await query<{ id: string; name: string }>("SELECT id, name FROM runs WHERE id = $1 OR name = $2", [
    runs[0]?.id,
    runs[0]?.name,
  ]);
  const same = known.find(({ id }) => id === runs[0]?.id);
  if (same || known.length === 0) return same?.name;
  const first = runs[0] as { kind: string; name: string };
  throw new InputError(
    `A different ${first.kind} named ${quote(ownName(first))} is here already. Import this one with --as NAME.`,
  );
}

/** For the tables that can grow after an export, what finds the bundle's rows among those that are here. */
const FOUND_HERE: Record<string, [what: string, match: string]> = {
  runs: ["calls or runs", "here.id = given.id AND here.calls >= given.calls"],
  run_games: ["games", "here.run_id = given.run_id AND here.number = given.number"],
  annotations: ["annotation tasks", "here.id = given.id"],
  labels: ["labels", "here.rater_id = given.rater_id AND here.item = given.item AND here.question = given.question"],
};

export function canGrow(table: string): boolean {
  return table in FOUND_HERE;
}

/** Throws if the bundle has got further than the copy here, which would otherwise be dropped in silence. */
export async function checkNothingNew(
  query: Query,
  name: string,
  table: string,
  rows: readonly string[],
): Promise<void> {
  const [what, match] = FOUND_HERE[table] as [string, string];
  const lacking = await query(
    `SELECT FROM json_populate_recordset(NULL::${table}, $1::json) given
     WHERE NOT EXISTS (SELECT FROM ${table} here WHERE ${match}) LIMIT 1`,
    [`[${rows.join(",")}]`],
  );
  if (lacking.length === 0) return;
  throw new InputError(
    `This is here already, as ${quote(name)}, but the bundle has ${what} that it lacks. ` +
      "The two can't be merged: import the bundle into another CETERIS_HOME or database.",
  );
}
