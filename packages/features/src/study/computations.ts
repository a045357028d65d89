import {
  analyzeStudy,
  concludeStudy,
  type Estimate,
  estimateStudy,
  loadPluginsAgain,
  type PluginFile,
  pluginFilesOf,
  pluginParts,
  type StudySpec,
  sensitivityOf,
} from "@ceteris/experiment";
import { threaded } from "@ceteris/runner";

export const analysisOfRows = threaded("analysis", analyzeStudy);
export const conclusionsOfRows = threaded("conclusions", concludeStudy);
export const sensitivityOfRows = threaded("sensitivity", sensitivityOf);

const withFiles = threaded("dry run", async (spec: StudySpec, plugins: PluginFile[]): Promise<Estimate> => {
  await loadPluginsAgain(plugins);
  return estimateStudy(spec);
});

/** Plays a study on simulated players, which shows its size and what is wrong with its plugins. */
export function dryRun(spec: StudySpec): Promise<Estimate> {
  const files = pluginFilesOf(spec);
  const isInFiles = pluginParts(spec).every(({ plugin }) => files.some((file) => file.plugin === plugin));
  // Another thread can load a file again, but can't be given a program's functions.
  return isInFiles ? withFiles.inThread([spec, files]) : estimateStudy(spec);
}
