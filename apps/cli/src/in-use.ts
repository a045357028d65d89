import { randomUUID } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ROOT } from "@ceteris/runner";

/**
 * Leaves a mark while `work` lasts, so that `scripts/set-up.mjs` replaces no file that this process has yet to load.
 * That script makes the folder. An installed package has none, and is never rebuilt.
 */
export async function whileInUse<Result>(work: () => Promise<Result>, root = ROOT): Promise<Result> {
  const mark = join(root, "node_modules", ".ceteris-running", `${process.pid}-${randomUUID()}`);
  const renew = (): Promise<void> => writeFile(mark, "").catch(() => {});
  await renew();
  const timer = setInterval(renew, 60_000).unref();
  try {
    return await work();
  } finally {
    clearInterval(timer);
    await rm(mark).catch(() => {});
  }
}
