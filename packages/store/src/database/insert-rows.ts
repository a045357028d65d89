import pg from "pg";
import type { Query } from "./connections";

const ROWS_A_STATEMENT = 2000;

/** The columns that any of these rows names, as SQL lists them. */
export function columnsOf(rows: readonly object[]): string {
  const names = new Set<string>();
  for (const row of rows) for (const name in row) names.add(name);
  return [...names].map(pg.escapeIdentifier).join(", ");
}

/**
 * Inserts rows whose keys are column names, skipping any that conflict. A column that no row names takes its default.
 * Postgres can hold neither NUL nor half of a surrogate pair, so each becomes U+FFFD.
 */
export async function insertRows(query: Query, table: string, rows: readonly object[]): Promise<void> {
  const name = pg.escapeIdentifier(table);
  for (let at = 0; at < rows.length; at += ROWS_A_STATEMENT) {
    const some = rows.slice(at, at + ROWS_A_STATEMENT);
    const columns = columnsOf(some);
    await query(
      `INSERT INTO ${name} (${columns}) SELECT ${columns} FROM json_populate_recordset(NULL::${name}, $1::json)
       ON CONFLICT DO NOTHING`,
      [storableJson(some)],
    );
  }
}

/** JSON that Postgres accepts, whatever its strings hold. */
export function storableJson(value: unknown): string {
  const json = JSON.stringify(value);
  if (!json.includes("\\u")) return json;
  // JSON.stringify escapes a surrogate only when it stands alone.
  return json.replace(/\\(?:\\|u0000|ud[89a-f]\w\w)/g, (found) => (found === "\\\\" ? found : "\ufffd"));
}
