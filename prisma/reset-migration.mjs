// Rewrites the first migration from schema.prisma. Only for before the first release: a database that has applied
// the old text is refused afterwards.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const prisma = createRequire(import.meta.url).resolve("prisma/build/index.js");
const diff = ["migrate", "diff", "--from-empty", "--to-schema", "prisma/schema.prisma", "--script"];
const env = { ...process.env, CHECKPOINT_DISABLE: "1" };
const sql = execFileSync(process.execPath, [prisma, ...diff], { encoding: "utf8", env });
if (!sql.includes("CREATE TABLE")) throw new Error("Prisma's schema engine wrote no tables. Is it installed?");
mkdirSync("prisma/migrations/0001_init", { recursive: true });
// Creating the schema, even if it exists, needs a right that a database's ordinary user may lack.
writeFileSync("prisma/migrations/0001_init/migration.sql", sql.replace(/^-- CreateSchema\n.*\n\n/, ""));
await import("../scripts/generate-client.mjs");
