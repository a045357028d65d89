import type { Database } from "@ceteris/store";
import { loadGame } from "@ceteris/store/tables";
import { performWork, type ValidationSpec, type Work } from "@ceteris/study/validation";
import { gameOf, runById } from "../runs/lookup";
import type { Perform } from "../runs/tasks";

export function gamesOf(database: Database, runId: string | null): Parameters<typeof performWork>[3] {
  return async (number) => {
    const { gameId } = await gameOf(database, await runById(database, runId as string), number);
    return loadGame(database, gameId);
  };
}

export const perform: Perform = ({ database }, { spec, parentId }, { input }, asker) =>
  performWork(spec as ValidationSpec, input as Work, asker, gamesOf(database, parentId));
