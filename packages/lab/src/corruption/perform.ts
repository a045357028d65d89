import { loadGame, type RunOf } from "@ceteris/store/tables";
import { type CorruptionItem, tryItem } from "@ceteris/study/corruption";
import { gameOf, runById } from "../runs/lookup";
import type { Perform } from "../runs/tasks";
import type { CorruptionSpec } from "./launch";

/** Puts one built rewrite through the gate. */
export const perform: Perform = async ({ database }, run, task, asker) => {
  const { gate, models } = run.spec as CorruptionSpec;
  const item = task.input as CorruptionItem;
  const study = (await runById(database, run.parentId as string)) as RunOf<"study">;
  const transcript = await loadGame(database, (await gameOf(database, study, item.game)).gameId);
  return { faults: await tryItem(study.spec, { gate, ...models }, transcript, item, asker) };
};
