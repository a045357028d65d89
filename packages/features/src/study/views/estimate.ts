import {
  copyNotes,
  estimateStudy,
  factorsOf,
  firstPrompts,
  isKnownToRead,
  itemNotes,
  loadPluginsAgain,
  measuredIn,
  modelsOf,
  modelsToRead,
  type PluginFile,
  type StudySpec,
} from "@ceteris/experiment";
import { errorCode } from "@ceteris/input";
import { type Environment, hubNeeds, sizeInWords } from "@ceteris/models";
import { threaded } from "@ceteris/runner";
import { armName } from "@ceteris/wording";
import type { StudyEstimate } from "../replies";
import { withMargin } from "./catalog";

/** A model that can't be run is only noted here, so that the rest is still estimated. The launch refuses it. */
export async function downloadFor(
  spec: StudySpec,
  env: Environment,
): Promise<Pick<StudyEstimate, "downloadBytes" | "notes">> {
  try {
    const needs = await hubNeeds(
      modelsOf(spec).map(({ model }) => model),
      env,
    );
    const notes = (needs?.models ?? []).map(({ model, downloadBytes, memoryBytes }) => {
      const download = downloadBytes > 0 ? `is a download of ${sizeInWords(downloadBytes)}` : "is downloaded already";
      return `${model} ${download}, and needs about ${sizeInWords(memoryBytes)} of memory.`;
    });
    return { downloadBytes: needs?.downloadBytes ?? 0, notes };
  } catch (error) {
    if (errorCode(error) !== "bad_input") throw error;
    return { downloadBytes: null, notes: [(error as Error).message] };
  }
}

/** Until a model has been tried at launch, it is not known whether its answers can be read. */
function methodsOf(spec: StudySpec): ("logprobs" | "sample")[] {
  if (spec.read !== "auto") return [spec.read ?? "sample"];
  return modelsToRead(spec).every(isKnownToRead) ? ["logprobs"] : ["logprobs", "sample"];
}

async function promptsOf(spec: StudySpec): Promise<StudyEstimate["prompts"]> {
  const found = [];
  for (const method of methodsOf(spec)) {
    const prompts = await firstPrompts(spec, method);
    if (prompts) found.push({ method, ...prompts });
  }
  return found;
}

/** All that can be said of a study before its launch. It calls no model. */
export async function estimateOf(spec: StudySpec, env: Environment): Promise<StudyEstimate> {
  const [estimate, { downloadBytes, notes }] = await Promise.all([estimateStudy(spec), downloadFor(spec, env)]);
  const { scene, games, primary, replicates, controls } = spec;
  const factors = factorsOf(spec).map(({ name, levels, setsModels }) => ({ name, levels: levels.length, setsModels }));
  return {
    ...estimate,
    downloadBytes,
    notes: [...notes, ...(scene ? itemNotes(scene, games, spec.factors) : copyNotes(spec, games))],
    outcomes: measuredIn(spec).map(withMargin),
    primary,
    crossing: { factors, arms: spec.arms.map(armName), replicates, controls },
    prompts: scene ? await promptsOf(spec) : [],
  };
}

export const studyEstimate = threaded(
  "study estimate",
  async (spec: StudySpec, env: Environment, plugins: PluginFile[]) => {
    await loadPluginsAgain(plugins);
    return estimateOf(spec, env);
  },
);
