import { InputError } from "@ceteris/input";
import pg from "pg";
import { createPool } from "../database/connections";
import type { Database } from "../database/open";

type Row = Record<string, unknown>;

/** Has a server end a query whose client has gone. One that can't do so refuses the setting. */
const WATCH_CLIENT = `DO $$ BEGIN SET LOCAL client_connection_check_interval = 1000;
  EXCEPTION WHEN invalid_parameter_value OR undefined_object THEN END $$`;

/** A repeated name gets the first of `_2`, `_3`… that no other column has. */
function distinct(names: readonly string[]): string[] {
  const taken = new Set(names);
  return names.map((name, index) => {
    if (names.indexOf(name) === index) return name;
    let number = 2;
    while (taken.has(`${name}_${number}`)) number++;
    taken.add(`${name}_${number}`);
    return `${name}_${number}`;
  });
}

async function select({ connection, embedded }: Database, statement: string): Promise<Row[]> {
  const pool = createPool(connection.config);
  const { fields, rows } = await connection
    .retry(async () => {
      const client = await pool.connect();
      try {
        await client.query("BEGIN READ ONLY");
        if (!embedded) await client.query(WATCH_CLIENT);
        // A parameter makes the server refuse a second statement.
        const text = `SELECT * FROM (\n${statement.trim().replace(/;$/, "")}\n) AS answer WHERE $1`;
        return await client.query({ text, values: [true], rowMode: "array" });
      } finally {
        client.release(true);
      }
    })
    .finally(() => pool.end());
  const names = distinct(fields.map(({ name }) => name));
  return rows.map((row) => Object.fromEntries(names.map((name, index) => [name, row[index]])));
}

/** Runs a researcher's own query. It can be only one statement, and one that reads. */
export function readOnly(database: Database, statement: string): Promise<Row[]> {
  return database.aside((own) =>
    select(own, statement).catch((error: unknown): never => {
      throw error instanceof pg.DatabaseError
        ? new InputError(`The query failed: ${error.message}. Give one SELECT.`)
        : error;
    }),
  );
}
