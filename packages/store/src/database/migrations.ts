import { createHash, randomUUID } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "@ceteris/input";
import type { Transaction } from "./connections";

/** The advisory lock that `prisma migrate` takes, so that the two never run at once. */
const PRISMA_LOCK = 72707369;

const CREATE_LEDGER = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
    migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`;

interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

/** Applies the migrations that the database lacks, all or none, and records them as `prisma migrate` does. */
export async function migrate(transaction: Transaction, folder: string, place: string): Promise<void> {
  const migrations = await readMigrations(folder);
  await transaction(async (query) => {
    await query("SELECT pg_advisory_xact_lock($1)", [PRISMA_LOCK]);
    await query(CREATE_LEDGER);
    const applied = await query<{ name: string; checksum: string; finished: boolean }>(
      `SELECT migration_name AS name, checksum, finished_at IS NOT NULL AS finished
       FROM _prisma_migrations WHERE rolled_back_at IS NULL`,
    );
    for (const { name, checksum, finished } of applied) {
      const ours = migrations.find((migration) => migration.name === name);
      const refuse = (why: string): InputError => new InputError(`The database (${place}) ${why}`);
      if (!ours) throw refuse(`was written by a newer version of Ceteris (migration ${name}). Upgrade to use it.`);
      if (!finished) throw refuse(`has a failed migration, ${name}. Settle it with "prisma migrate resolve".`);
      if (ours.checksum !== checksum) {
        throw refuse(
          `was made by a build of Ceteris whose migration ${name} differs. Use that build or a new database.`,
        );
      }
    }
    for (const { name, sql, checksum } of migrations) {
      if (applied.some((migration) => migration.name === name)) continue;
      await query(sql);
      await query(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, clock_timestamp(), 1)`,
        [randomUUID(), checksum, name],
      );
    }
  });
}

async function readMigrations(folder: string): Promise<Migration[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  return Promise.all(
    names.sort().map(async (name) => {
      // Git may have changed the line endings.
      const sql = (await readFile(join(folder, name, "migration.sql"), "utf8")).replaceAll("\r\n", "\n");
      return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
    }),
  );
}
