import type { Database } from "@ceteris/store";
import { findRun, type Run } from "@ceteris/store/tables";
import { quote } from "@ceteris/study";
import type { Services } from "../api/route";
import { NotFoundError } from "../errors";
import { type Following, follow } from "../runs/follow";
import { launchValidation, type Planned } from "./launch";
import { type ValidationMeasures, validationMeasures } from "./measures";
import { type Validation, type ValidationDetail, validationDetail } from "./views";

export type ValidationReport = ValidationDetail & { measures?: ValidationMeasures };

/** A study, or failing that a collection of imported games. */
export async function sourceNamed(database: Database, name: string): Promise<Run> {
  const run = (await findRun(database, { name })) ?? (await findRun(database, { name: `import:${name}` }));
  if (!run) throw new NotFoundError(`There is no study, and no collection of imported games, named ${quote(name)}.`);
  return run;
}

/** Starts or resumes a validation, and follows it until it ends or pauses. */
export async function validate(services: Services, plan: Planned, following: Following): Promise<ValidationReport> {
  const run = (await follow(services, await launchValidation(services, plan), following)) as Validation;
  const detail = await validationDetail(services, run);
  return detail.results?.passages ? { ...detail, measures: await validationMeasures(services, run) } : detail;
}
