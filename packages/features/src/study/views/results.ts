import {
  type Analysis,
  type Conclusions,
  conditionsOf,
  formatOutcomeTable,
  measuredIn,
  nounsOf,
  type OutcomeRow,
  type Preregistration,
  preregistrationOf,
  type StudySpec,
  standingOf,
} from "@ceteris/experiment";
import { HiddenError } from "@ceteris/input";
import { type Context, noteLook } from "@ceteris/runner";
import { type Database, hasEnded, outcomeRows, type Run } from "@ceteris/store";
import { LRUCache } from "lru-cache";
import { analysisOfRows, conclusionsOfRows } from "../computations";
import { manipulationCheck } from "../manipulation-check";
import { basisOf, copiesIn } from "./copies";

export interface Results {
  rows: OutcomeRow[];
  copies: { clusters?: number };
  /** What had ended when they were read. */
  basis: string;
  analyze(): Promise<Analysis>;
  /** Results outlive the database that they were read from, so this is given the caller's. */
  conclusions(database: Database): Promise<Conclusions>;
}

const results = new LRUCache<string, Results>({ max: 4 });

/** Watching effects as they come in invites stopping on a fluke, so it takes a choice, which is recorded. */
export function isHidden(run: Run<StudySpec>): boolean {
  const { status, looks, spec } = run;
  if (hasEnded(run) || status === "cancelled") return false;
  return !looks.some(({ cause, size }) => cause === "looked" && size === spec.games);
}

export function planOf({ plan, spec, versions }: Run<StudySpec>): Preregistration {
  return plan ?? preregistrationOf(spec, versions);
}

/** Why the study's result is exploratory; null if it ran as planned. */
export function departureOf(run: Run<StudySpec>): string | null {
  return standingOf(
    planOf(run),
    run.spec,
    hasEnded(run),
    run.looks.map(({ size }) => size),
    nounsOf(run.spec),
  );
}

export async function conclusionsFrom(
  database: Database,
  run: Run<StudySpec>,
  { copies, basis }: Results,
  rows: readonly OutcomeRow[],
  analysis: Analysis,
): Promise<Conclusions> {
  const played = { rules: run.versions.rules, nouns: nounsOf(run.spec, copies) };
  const checks = await manipulationCheck(database, run, basis);
  return conclusionsOfRows.overRows(rows.length, [run.spec, rows, analysis, checks, played]);
}

export async function resultsOf(database: Database, run: Run<StudySpec>): Promise<Results> {
  const known = results.get(run.id);
  const basis = await basisOf(database, run);
  if (known?.basis === basis) return known;
  const rows = await outcomeRows(database, run);
  let analyzing: Promise<Analysis> | undefined;
  let conclusions: Conclusions | undefined;
  const fresh = {
    rows,
    basis,
    copies: await copiesIn(database, run),
    analyze(): Promise<Analysis> {
      analyzing ??= analysisOfRows.overRows(rows.length, [run.spec, rows]).catch((error: unknown): never => {
        analyzing = undefined;
        throw error;
      });
      return analyzing;
    },
    async conclusions(current: Database): Promise<Conclusions> {
      conclusions ??= await conclusionsFrom(current, run, fresh, rows, await fresh.analyze());
      return conclusions;
    },
  };
  results.set(run.id, fresh);
  return fresh;
}

export function visibleResultsOf(database: Database, run: Run<StudySpec>): Promise<Results> {
  if (isHidden(run))
    throw new HiddenError("Effects are hidden until the study ends. You can choose to look, which is recorded.");
  return resultsOf(database, run);
}

/** The table that `ceteris analyze` reads. Taking it from an unfinished study counts as a look. */
export async function outcomesFileOf(context: Context, run: Run<StudySpec>): Promise<string> {
  if (isHidden(run)) await noteLook(context, run, "exported");
  const { rows } = await resultsOf(context.database, run);
  // Read with no study file, a table's factors have the first levels in it as their references.
  const places = new Map(conditionsOf(run.spec).map(({ levels }, place) => [JSON.stringify(levels), place]));
  const placeOf = ({ levels }: OutcomeRow): number => places.get(JSON.stringify(levels)) ?? 0;
  return formatOutcomeTable(
    rows.toSorted((a, b) => placeOf(a) - placeOf(b)),
    measuredIn(run.spec).map(({ name }) => name),
  );
}
