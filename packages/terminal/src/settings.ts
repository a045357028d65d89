import { existsSync, statSync } from "node:fs";
import { LIMITS } from "@ceteris/experiment";
import { readText } from "@ceteris/input";
import type { Environment } from "@ceteris/models";
import { openServices, type Services } from "@ceteris/runner";
import { parseEnvFile } from "./env-file";
import { remark } from "./output";

const ENV_FILE = ".env";
const warned = new Set<string>();

/** The environment, over what a `.env` file in the current folder sets. */
export async function readSettings(): Promise<Environment> {
  // A Python virtual environment is often a folder of this name.
  if (!existsSync(ENV_FILE) || !statSync(ENV_FILE).isFile()) return { ...process.env };
  const { settings, warnings } = parseEnvFile(await readText(ENV_FILE, LIMITS.fileBytes), ENV_FILE, process.env);
  for (const warning of warnings) {
    if (!warned.has(warning)) remark(`ceteris: ${warning}`);
    warned.add(warning);
  }
  return { ...settings, ...process.env };
}

export async function withServices<T>(
  use: (services: Services) => Promise<T>,
  env?: Environment,
  logLevel?: string,
): Promise<T> {
  const services = await openServices(env ?? (await readSettings()), logLevel);
  try {
    const restore = await services.database.lastRestore();
    if (restore && Date.parse(restore.at) >= performance.timeOrigin) remark(`ceteris: ${restore.message}`);
    return await use(services);
  } finally {
    await services.close();
  }
}
