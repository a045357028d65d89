import pg from "pg";
import type { Query } from "../database/connections";
import { storableJson } from "../database/insert-rows";

/**
 * Runs `guard`, a write that ends in RETURNING, and inserts the rows only if it touched something. It is one
 * statement, so a job that is killed or run twice stores everything once or nothing.
 */
export async function writeGuarded(
  query: Query,
  guard: string,
  params: readonly unknown[],
  tables: Record<string, readonly object[]>,
): Promise<boolean> {
  const filled = Object.entries(tables).filter(([, rows]) => rows.length > 0);
  const inserts = filled.map(([table, rows], index) => {
    const name = pg.escapeIdentifier(table);
    const columns = Object.keys(rows[0] as object)
      .map(pg.escapeIdentifier)
      .join(", ");
    return `, insert_${index} AS (INSERT INTO ${name} (${columns}) SELECT ${columns}
      FROM json_populate_recordset(NULL::${name}, $${params.length + index + 1}::json) WHERE EXISTS (SELECT FROM guard))`;
  });
  const touched = await query(`WITH guard AS (${guard})${inserts.join("")} SELECT FROM guard`, [
    ...params,
    ...filled.map(([, rows]) => storableJson(rows)),
  ]);
  return touched.length > 0;
}
