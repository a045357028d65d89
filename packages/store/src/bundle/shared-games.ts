// Studies can share baseline games, and imports their games, so a bundle's game may be here already.
import { InputError } from "@ceteris/models";
import type { Query } from "../database/connections";
import type { BundledTable, Row } from "./table";

/**
 * The ids of those lines of `games` that are here already. Each must be the same in every move. Its options may
 * differ, since an imported game's name the file that it came from.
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
