// What of a bundle is in the database already.
import { InputError, quote } from "@ceteris/input";
import { type BundledTable, kindOf, ownName, type Row } from "@ceteris/runner";
import type { Query } from "@ceteris/store";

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
    `A different ${kindOf(first).noun} named ${quote(ownName(first.name))} is here already. Import this one with --as NAME.`,
  );
}

/** Throws if the bundle has got further than the copy here, which would otherwise be dropped in silence. */
export async function checkNothingNew(
  query: Query,
  name: string,
  { name: table, growth }: BundledTable,
  rows: readonly string[],
): Promise<void> {
  const [what, match] = growth as [string, string];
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

/**
 * Studies can share baseline games, and imports their games, so this gives the ids of those lines of `games` that are
 * here. Each must be the same in every move. Its options may differ, since an imported game's name its file.
 */
export async function sharedGames(query: Query, file: string, lines: readonly string[]): Promise<string[]> {
  const found = await query<{ id: string; same: boolean }>(
    `SELECT given.id, to_jsonb(here) - 'options' = to_jsonb(given) - 'options' AS same
     FROM json_populate_recordset(NULL::games, $1::json) given JOIN games here ON here.id = given.id`,
    [`[${lines.join(",")}]`],
  );
  const other = found.find(({ same }) => !same);
  if (!other) return found.map(({ id }) => id);
  throw new InputError(
    `${file}: the game ${other.id} is here already in another run, with other moves. If one of the two was exported before its games had ended, export it again.`,
  );
}

/** The game that a row is part of, as against one that it only refers to. */
export function gameOfRow({ foundBy: [column, owner] }: BundledTable, row: Row): unknown {
  return owner === "games" || owner === "sources" ? row[column] : undefined;
}
