import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import {
  installedIn,
  installPython,
  pythonIn,
  receiptIn,
  runInstaller,
  type SetUp,
  works,
} from "@ceteris/features/measures";
import { InputError } from "@ceteris/input";
import type { Environment } from "@ceteris/models";
import { homeOf, ROOT } from "@ceteris/runner";

const PACKAGE = join(ROOT, "apps", "trainer");
const IMPORTS = "import llguidance, peft, torch, transformers, trl";
const HOLDS = "PyTorch, Transformers, PEFT and TRL";

const folderOf = (env: Environment): string => resolve(homeOf(env), "parts", "trainer");

/** The Python that runs the trainer: the one that the settings name, or the one that was set up. */
export function trainerPython(env: Environment): string | null {
  return env.CETERIS_PYTHON || (installedIn(folderOf(env)) && pythonIn(folderOf(env)));
}

export function requireTrainer(env: Environment): string {
  const python = trainerPython(env);
  if (!python) throw new InputError('The trainer is not set up. Run "ceteris setup trainer", or set CETERIS_PYTHON.');
  return python;
}

/** Installs the trainer's packages under CETERIS_HOME. An environment that is there and works is kept. */
export async function setUpTrainer(
  env: Environment,
  { model, signal }: { model?: string; signal?: AbortSignal } = {},
): Promise<SetUp> {
  if (model !== undefined) throw new InputError('--model is only for "cola". A recipe names its own model.');
  const folder = folderOf(env);
  const ready = { part: "trainer", folder, holds: HOLDS };
  if (installedIn(folder) && works(pythonIn(folder), "-c", IMPORTS)) return ready;
  try {
    await rm(folder, { recursive: true, force: true });
    await mkdir(folder, { recursive: true });
  } catch (error) {
    throw new InputError(`CETERIS_HOME can't hold the trainer: ${(error as Error).message}`);
  }
  // PyPI's PyTorch for Linux brings gigabytes of CUDA, so conda supplies it where there is no use for them.
  const torch = works("nvidia-smi") ? [] : ["pytorch-cpu>=2.6"];
  if ((await installPython(folder, "trainer", ["pip", ...torch], signal)) === "conda")
    await runInstaller(pythonIn(folder), ["-m", "pip", "install", "--quiet", "--no-compile", `${PACKAGE}[trainer]`], {
      signal,
    });
  await writeFile(receiptIn(folder), `${HOLDS}\n`);
  return ready;
}

/** The code comes from this installation and not from the environment, so an upgrade needs no new set-up. */
export function spawnTrainer(env: Environment, module: string): ChildProcessWithoutNullStreams {
  const settings = { ...process.env, ...env, PYTHONPATH: join(PACKAGE, "src"), PYTHONUTF8: "1" };
  return spawn(requireTrainer(env), ["-P", "-s", "-m", `ceteris_trainer.${module}`], { env: settings });
}
