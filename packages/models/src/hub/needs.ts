import { execFile } from "node:child_process";
import { totalmem } from "node:os";
import { promisify } from "node:util";
import { InputError } from "@ceteris/input";
import { type Environment, isFromHub } from "../providers";
import { type HubRequirements, planFor } from "./requirements";

export interface HubNeeds {
  /** What is not in the cache yet. */
  downloadBytes: number;
  /** For all the models at once. */
  memoryBytes: number;
  models: Pick<HubRequirements, "model" | "downloadBytes" | "memoryBytes">[];
}

export function sizeInWords(bytes: number): string {
  return bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

/** Of the first NVIDIA card, or 0 without one. */
async function graphicsMemory(): Promise<number> {
  const asked = promisify(execFile)("nvidia-smi", ["--query-gpu=memory.total", "--format=csv,noheader,nounits"]);
  return asked.then(
    ({ stdout }) => (Number.parseInt(stdout, 10) || 0) * 2 ** 20,
    () => 0,
  );
}

/** Against all the memory there is. What is free changes, so the server checks that as it starts. */
export async function checkFit(plans: readonly HubRequirements[]): Promise<void> {
  const needed = plans.reduce((sum, { memoryBytes }) => sum + memoryBytes, 0);
  const room = (await graphicsMemory()) || Math.min(totalmem(), process.constrainedMemory() || Infinity);
  if (needed <= room) return;
  const need = `${plans.map(({ model }) => model).join(" and ")} ${plans.length > 1 ? "together need" : "needs"}`;
  const halve = plans[0]?.precision === "float32" ? ", or set CETERIS_PRECISION=bfloat16 to halve the need" : "";
  throw new InputError(
    `${need} about ${sizeInWords(needed)} of memory, and this machine has ${sizeInWords(room)}. Choose a smaller model${halve}.`,
  );
}

/**
 * What the `hf/` models among these need, or null if there are none. It needs no Python and fetches no weights.
 * Throws an InputError if one is unknown or gated, or if they won't fit in memory together.
 */
export async function hubNeeds(models: readonly string[], env: Environment): Promise<HubNeeds | null> {
  const plans = await Promise.all([...new Set(models)].filter(isFromHub).map((model) => planFor(model, env)));
  if (plans.length === 0) return null;
  await checkFit(plans);
  return {
    downloadBytes: plans.reduce((sum, { downloadBytes }) => sum + downloadBytes, 0),
    memoryBytes: plans.reduce((sum, { memoryBytes }) => sum + memoryBytes, 0),
    models: plans.map(({ model, downloadBytes, memoryBytes }) => ({ model, downloadBytes, memoryBytes })),
  };
}
