import { isGated, type StudySpec } from "@ceteris/experiment";
import { gameOf, ofTasks, type PerformTask, type RunKind, runById } from "@ceteris/runner";
import { type Database, loadGame } from "@ceteris/store";
import type { ValidationSpec } from "./settings";
import { type GameLoader, performWork, type Work } from "./work";

export function gamesOf(database: Database, runId: string | null): GameLoader {
  return async (number) => {
    const { gameId } = await gameOf(database, await runById(database, runId as string), number);
    return loadGame(database, gameId);
  };
}

const perform: PerformTask<ValidationSpec> = async ({ database }, run, { input }, asker) => {
  const { spec } = run;
  const study = spec.rewriting && (await runById<StudySpec>(database, run.parentId as string)).spec;
  const rewriting = spec.rewriting && { ...spec.rewriting, scene: study?.scene, recorded: study?.recorded };
  return performWork({ ...spec, rewriting }, input as Work, asker, gamesOf(database, run.parentId));
};

export const VALIDATION: RunKind<ValidationSpec> = {
  name: "validation",
  noun: "validation",
  page: ({ id }, source) => source && `${source}/validation?validation=${id}`,
  ...ofTasks(perform),
  usesGate: ({ parts, rewriting }) => parts.includes("passages") && Boolean(rewriting?.arms.some(isGated)),
};
