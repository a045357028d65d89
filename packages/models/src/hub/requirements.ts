import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { errorCode, InputError } from "@ceteris/input";
import { z } from "zod";
import { type Environment, nameAtProvider } from "../providers";
import { cacheOf, type HubFile, isWhole, settingsAmong, snapshotOf, weightsAmong } from "./files";
import { fetchConfig, listFiles } from "./listing";

/** What it takes to run one model. */
export interface HubRequirements {
  model: string;
  repository: string;
  /** The commit in the cache, so that a model doesn't change under a study, or else the main branch. */
  revision: string;
  cache: string;
  /** Its folder in the cache, if it has one yet. */
  folder: string | null;
  missing: (HubFile & { weights: boolean })[];
  downloadBytes: number;
  memoryBytes: number;
  precision: keyof typeof PRECISIONS;
}

/** Bytes for each weight. */
const PRECISIONS = { float32: 4, bfloat16: 2 };
/** PyTorch itself, and the work of one pass. */
const OVERHEAD_BYTES = 1e9;
const stored = z.string().nullish().catch(null);
const configSchema = z.object({ dtype: stored, torch_dtype: stored }).catch({ dtype: null, torch_dtype: null });

const bytesIn = (files: readonly HubFile[]): number => files.reduce((sum, { size }) => sum + size, 0);

function precisionOf(env: Environment): HubRequirements["precision"] {
  const precision = env.CETERIS_PRECISION?.trim() || "float32";
  if (Object.hasOwn(PRECISIONS, precision)) return precision as HubRequirements["precision"];
  throw new InputError(`CETERIS_PRECISION must be ${Object.keys(PRECISIONS).join(" or ")}.`);
}

async function configIn(folder: string): Promise<unknown> {
  try {
    return JSON.parse(await readFile(join(folder, "config.json"), "utf8"));
  } catch {
    throw new InputError(`The config.json in ${folder} can't be read. Delete it to download it again.`);
  }
}

async function plan(model: string, env: Environment): Promise<HubRequirements> {
  const [repository, precision] = [nameAtProvider(model), precisionOf(env)];
  const snapshot = await snapshotOf(repository, env);
  const revision = snapshot?.commit ?? "main";
  const files = await listFiles(repository, revision, env).catch((error: unknown) => {
    if (snapshot && isWhole(snapshot)) return snapshot.files;
    throw error;
  });
  const weights = weightsAmong(files);
  if (weights.length === 0 || !files.some(({ path }) => path === "config.json"))
    throw new InputError("It has no weights that Transformers reads. A GGUF file needs llama.cpp's server.");
  const missing = [...settingsAmong(files), ...weights]
    .filter(({ path }) => !snapshot?.files.some((held) => held.path === path))
    .map((file) => ({ ...file, weights: weights.includes(file) }));
  // To fetch this one small file also shows whether the others may be fetched.
  const config = configSchema.parse(
    await (snapshot && missing.length === 0 ? configIn(snapshot.folder) : fetchConfig(repository, revision, env)),
  );
  const parameters = bytesIn(weights) / (/16/.test(config.dtype ?? config.torch_dtype ?? "") ? 2 : 4);
  const memoryBytes = Math.round(parameters * PRECISIONS[precision] + OVERHEAD_BYTES);
  const folder = snapshot?.folder ?? null;
  return {
    model,
    repository,
    revision,
    cache: cacheOf(env),
    folder,
    missing,
    downloadBytes: bytesIn(missing),
    memoryBytes,
    precision,
  };
}

/** It needs no Python and fetches no weights. Throws an InputError for a model that is unknown, gated or out of reach. */
export function planFor(model: string, env: Environment): Promise<HubRequirements> {
  return plan(model, env).catch((error: Error) => {
    throw errorCode(error) === "bad_input" ? new InputError(`${model} can't be run. ${error.message}`) : error;
  });
}
