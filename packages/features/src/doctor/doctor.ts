import type { Environment } from "@ceteris/models";
import { ROOT, VERSION } from "@ceteris/runner";
import type { Check } from "./check";
import { checkHub } from "./hub";
import { checkBuild, checkNode } from "./installation";
import { checkProviders, checkTakes } from "./providers";
import { checkSettings } from "./settings";
import { checkDatabase, checkRedis } from "./storage";

export interface Diagnosis {
  /** False if any check found a fault. */
  ok: boolean;
  checks: Check[];
}

/** Looks at each part by itself, since it is most needed when a lab can't be opened. */
export async function diagnose(
  env: Environment,
  moreSettings: readonly (() => unknown)[] = [],
  models: readonly string[] = [],
): Promise<Diagnosis> {
  const checks = [
    checkNode(process.versions.node),
    checkBuild(ROOT, VERSION),
    ...(await checkSettings(env, moreSettings)),
    ...(await checkDatabase(env)),
    await checkRedis(env),
    ...(await checkProviders(env)),
    ...(await checkTakes(env, models)),
    checkHub(env),
  ];
  return { ok: checks.every(({ status }) => status !== "fault"), checks };
}
