import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { newHome, scratch } from "../../../../tests/home.fixture";
import { startPostgres } from "../../../../tests/servers/postgres";
import { type Database, openDatabase } from "./open";

export const migrationsDir = fileURLToPath(new URL("../../../../prisma/migrations", import.meta.url));

export const temporaryFolder = () => mkdtempSync(join(scratch(), "ceteris-test-"));

export const remove = (folder: string) => rmSync(folder, { recursive: true, force: true });

/** A migrated database of either kind, with what ends it and removes its files. */
export async function testDatabase(kind: "embedded" | "postgres") {
  const home = kind === "postgres" ? temporaryFolder() : newHome();
  const server = kind === "postgres" ? await startPostgres() : undefined;
  const options = { home, migrationsDir, databaseUrl: server?.url };
  const database = await openDatabase(options);
  const end = async () => {
    await database.close();
    await server?.stop();
    remove(home);
  };
  return { database, options, server, end };
}

export async function addRun(database: Database) {
  const id = randomUUID();
  await database.prisma.run.create({
    data: { id, name: id, kind: "study", spec: {}, status: "running", simulated: true, versions: {} },
  });
  return id;
}
