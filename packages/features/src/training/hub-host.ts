import { basename } from "node:path";
import { errorCode, InputError } from "@ceteris/input";
import { type Environment, type HubModelRunner, sizeInWords } from "@ceteris/models";
import { converse } from "./conversation";
import { setUpTrainer, trainerPython } from "./environment";
import type { Served } from "./serve-model";

const BAR_WIDTH = 16;
/** The longest text in an answer under a schema, since a small model may never close a string. */
const MAX_CHARS = 600;

function downloadLine(model: string, done: number, total: number): string {
  const filled = Math.floor((BAR_WIDTH * done) / total);
  const bar = `${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)}`;
  return `${bar} Downloading ${sizeInWords(done)} of ${sizeInWords(total)} for ${model}`;
}

/** Runs an `hf/` model in the trainer's server, which it sets up first if need be. */
export function hubHost(env: Environment): HubModelRunner {
  return async (plan, signal, { preparing, listening }) => {
    const { model, repository, revision, missing, downloadBytes, precision } = plan;
    const download = { repository, revision, files: missing };
    const job = { model: plan.folder, download, precision, adapters: {}, port: 0, maxChars: MAX_CHARS };
    // To Python an empty variable is a setting, where `.env` means none.
    const settings = { ...env, HF_HUB_CACHE: plan.cache, HF_ENDPOINT: env.HF_ENDPOINT?.trim() || undefined };
    let commit = revision;
    const requests = {
      downloaded: ({ bytes }: { bytes: number }): void => preparing(downloadLine(model, bytes, downloadBytes)),
      loading({ folder }: { folder: string }): void {
        commit = basename(folder);
        preparing(`Loading ${model}`);
      },
      listening: ({ url }: Served): void => listening({ url, commit }),
    };
    try {
      if (!trainerPython(env)) {
        preparing(
          `Installing PyTorch, once${downloadBytes > 0 ? `, then downloading ${sizeInWords(downloadBytes)}` : ""} for ${model}`,
        );
        await setUpTrainer(env, { signal });
      }
      preparing(downloadBytes > 0 ? downloadLine(model, 0, downloadBytes) : `Loading ${model}`);
      await converse(settings, "serve", job, requests, signal);
    } catch (error) {
      if (signal.aborted) return;
      if (errorCode(error) !== "bad_input") throw error;
      // Python words its refusals for a recipe's field, and knows the model only by its folder.
      const cause = (error as Error).message
        .replace(/^model: /, "")
        .replace(/"[^"]*[\\/]snapshots[\\/]\w+"/, repository);
      throw new InputError(`${model} can't be run: ${cause}`);
    }
  };
}
