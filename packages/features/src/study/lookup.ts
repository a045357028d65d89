import type { StudySpec } from "@ceteris/experiment";
import { quote } from "@ceteris/input";
import { namePath, routesBelow, runOfKind } from "@ceteris/runner";
import type { Database, Run } from "@ceteris/store";
export function isStudy(run: Run | null): run is Run<StudySpec> {
  return run?.kind === "study";
}

export function studyNamed(database: Database, name: string): Promise<Run<StudySpec>> {
  return runOfKind(database, { kind: "study", name }, `study named ${quote(name)}`);
}

export const ofStudy = routesBelow(namePath, (database, { name }) => studyNamed(database, name));
