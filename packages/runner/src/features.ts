import { InputError, quote } from "@ceteris/input";
import type { Database, Run } from "@ceteris/store";
import type { Feature } from "./feature";
import type { RunKind } from "./run-kind";

const installed: Feature[] = [];

/** The kernel imports no feature, so it is handed them before a lab is opened. */
export function install(...added: Feature[]): void {
  installed.push(...added);
}

export function features(): readonly Feature[] {
  return installed;
}

export function kindOf({ kind }: Pick<Run, "kind">): RunKind {
  const found = installed.flatMap(({ kinds = [] }) => kinds).find(({ name }) => name === kind);
  if (!found) throw new InputError(`This installation of Ceteris has no runs of the kind ${quote(kind)}.`);
  return found;
}

/** Brings every feature's derived tables up to date, for one run or for all. */
export async function refreshTables(database: Database, runId?: string): Promise<void> {
  for (const feature of installed) await feature.refreshTables?.(database, runId);
}
