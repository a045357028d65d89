import { existsSync, statSync } from "node:fs";
import { parseEnv } from "node:util";
import type { Lab } from "@ceteris/lab";
import type { Environment } from "@ceteris/models";
import { LIMITS, readText } from "@ceteris/study";

const ENV_FILE = ".env";

/** The environment, over what a `.env` file in the current folder sets. */
export async function readSettings(): Promise<Environment> {
  // A Python virtual environment is often a folder of this name.
  const hasFile = existsSync(ENV_FILE) && statSync(ENV_FILE).isFile();
  return { ...(hasFile ? parseEnv(await readText(ENV_FILE, LIMITS.fileBytes)) : {}), ...process.env };
}

/** The lab is loaded only here, so that commands which need no database start quickly. */
export async function withLab<T>(env: Environment, use: (lab: Lab) => Promise<T>, logLevel?: string): Promise<T> {
  const { openLab } = await import("@ceteris/lab");
  const lab = await openLab(env, logLevel);
  try {
    return await use(lab);
  } finally {
    await lab.close();
  }
}
