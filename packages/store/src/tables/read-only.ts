import { InputError } from "@ceteris/models";
import pg from "pg";
import type { Database } from "../database/open";

/** Runs a researcher's own query. It can be only one statement, and one that reads. */
export async function readOnly({ transaction }: Database, statement: string): Promise<Record<string, unknown>[]> {
  try {
    return await transaction(async (query) => {
      await query("SET TRANSACTION READ ONLY");
      // A parameter makes the server refuse a second statement.
      return query(`SELECT * FROM (\n${statement.trim().replace(/;$/, "")}\n) AS answer WHERE $1`, [true]);
    });
  } catch (error) {
    throw error instanceof pg.DatabaseError
      ? new InputError(`The query failed: ${error.message}. Give one SELECT.`)
      : error;
  }
}
