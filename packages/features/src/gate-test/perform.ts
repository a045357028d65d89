import type { StudySpec } from "@ceteris/experiment";
import { gameOf, ofTasks, type PerformTask, type RunKind, runById } from "@ceteris/runner";
import { loadGame, type RunSpec } from "@ceteris/store";
import { type CorruptionItem, tryItem } from "./items";
import type { TestedGate } from "./settings";

/** Puts one built rewrite through the gate. */
export const perform: PerformTask<CorruptionSpec> = async ({ database }, run, task, asker) => {
  const { gate, models } = run.spec;
  const item = task.input as CorruptionItem;
  const study = await runById<StudySpec>(database, run.parentId as string);
  const transcript = await loadGame(database, (await gameOf(database, study, item.game)).gameId);
  return { faults: await tryItem(study.spec, { gate, ...models }, transcript, item, asker) };
};

export interface CorruptionSpec extends RunSpec {
  gate: TestedGate;
  items: number;
  models: { judge?: string };
}

export const GATE_TEST: RunKind<CorruptionSpec> = {
  name: "corruption",
  noun: "gate test",
  needsParent: true,
  page: ({ id }, study) => `${study}/gate?test=${id}`,
  ...ofTasks(perform),
  usesGate: () => true,
};
