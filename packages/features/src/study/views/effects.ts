import {
  type Cell,
  type Contrast,
  type Crossing,
  cellsOf,
  conditionsOf,
  controlSpread,
  crossingOf,
  groupBy,
  isIn,
  measuredIn,
  nounsOf,
  type OutcomeRow,
  type Sensitivity,
  type StudySpec,
  sentencesOf,
  sidesOf,
  Units,
  unitInGame,
} from "@ceteris/experiment";
import { InputError, quote, suggest } from "@ceteris/input";
import { pageOf, windowOf } from "@ceteris/runner";
import { mean } from "@ceteris/stats";
import { type Database, findUnits, type Run, type UnitWithReplays } from "@ceteris/store";
import type { z } from "zod";
import { analysisOfRows, sensitivityOfRows } from "../computations";
import type { Findings, GameDifference, UnitDifference, UnitDifferences } from "../replies";
import type { effectQuery, unitFilter, unitsQuery } from "../requests";
import { unitInfoOf } from "./games";
import { wordingsOf } from "./items";
import { conclusionsFrom, departureOf, visibleResultsOf } from "./results";

type Filter = z.output<typeof unitFilter>;

function matching(rows: OutcomeRow[], { role, camp, day }: Filter): OutcomeRow[] {
  return rows.filter(
    (row) => (role ?? row.role) === row.role && (camp ?? row.camp) === row.camp && (day ?? row.day) === row.day,
  );
}

function distinct<Value extends string | number>(values: (Value | undefined)[]): Value[] {
  return [...new Set(values.filter((value) => value !== undefined))].sort((a, b) => (a < b ? -1 : 1));
}

export async function findingsOf(database: Database, run: Run<StudySpec>, filter: Filter): Promise<Findings> {
  const results = await visibleResultsOf(database, run);
  const exploratory = [filter.role, filter.camp, filter.day].some((value) => value !== undefined);
  const rows = matching(results.rows, filter);
  const analysis = exploratory ? await analysisOfRows.overRows(rows.length, [run.spec, rows]) : await results.analyze();
  const { control, controlByModel, effects, interactions = [] } = analysis;
  const conclusions = await results.conclusions(database);
  // The positive control speaks for the whole study. Within a subgroup it may have too few games, and then bounds nothing.
  const judged = exploratory ? await conclusionsFrom(database, run, results, rows, analysis) : conclusions;
  const { level, verdicts, effectsByLevel, moderations } = judged;
  const outcomes = measuredIn(run.spec);
  const drift = outcomes.map(({ name, kind }) => [
    name,
    kind === "change" ? (control[name] ?? null) : controlSpread(rows, name),
  ]);
  const facets = {
    roles: distinct(results.rows.map(({ role }) => role)),
    camps: distinct(results.rows.map(({ camp }) => camp)),
    days: distinct(results.rows.map(({ day }) => day)),
  };
  return {
    exploratory: exploratory || departureOf(run) !== null,
    filtered: exploratory,
    sentences: sentencesOf(effects, outcomes, judged, nounsOf(run.spec, results.copies)),
    level,
    verdicts,
    effectsByLevel,
    moderations,
    interactions,
    controlByModel,
    outcomes,
    control,
    drift: Object.fromEntries(drift),
    effects,
    facets,
  };
}

type Query = z.output<typeof effectQuery>;

function checkLevels({ factors }: Crossing, { factor, level, reference }: Query): void {
  if ([factor, level, reference].every((part) => part === undefined)) return;
  const names = factors.map(({ name }) => name);
  const { levels } = factors.find(({ name }) => name === factor) ?? {};
  if (!levels)
    throw new InputError(
      names.length > 0 ? `factor: must be one of ${names.join(", ")}.` : "factor: this study has none.",
    );
  if (!levels.includes(level ?? "")) throw new InputError(`level: must be one of ${levels.join(", ")}.`);
  const others = levels.filter((each) => each !== level);
  if (reference !== undefined && !others.includes(reference))
    throw new InputError(`reference: must be one of ${others.join(", ")}.`);
}

/** The weights of the effect or the moderation that a query names. */
function checkedContrast(spec: StudySpec, query: Query): Contrast {
  const { contrast, outcome, model, factor } = query;
  const [crossing, outcomes] = [crossingOf(spec), measuredIn(spec).map(({ name }) => name)];
  const ofLevels = crossing.effects().flatMap((each) => (each.factor ? each.contrast : []));
  if (!crossing.armsNamed(contrast) && !ofLevels.includes(contrast))
    throw new InputError(
      `contrast: ${quote(contrast)} must be "A - B", for two of ${crossing.arms.join(", ")}${ofLevels.map((name) => `, or ${quote(name)}`).join("")}.`,
    );
  if (!outcomes.includes(outcome))
    throw new InputError(`outcome: there is no ${quote(outcome)}. ${suggest(outcome, outcomes)}`);
  const isOfArms = !ofLevels.includes(contrast);
  if (isOfArms) checkLevels(crossing, query);
  else if (query.level !== undefined) throw new InputError("level: only a contrast of two arms is given at a level.");
  if (!crossing.models.includes(model) && !(isOfArms && crossing.isOfModels(factor)))
    throw new InputError(
      crossing.models[0]
        ? `model: must be one of ${crossing.models.join(", ")}.`
        : "model: this study compares no models.",
    );
  return crossing.contrastOf(query);
}

async function differencesOf(
  database: Database,
  run: Run<StudySpec>,
  query: Query,
): Promise<ReturnType<Units["list"]>> {
  const [contrast, { factors }] = [checkedContrast(run.spec, query), crossingOf(run.spec)];
  const rows = matching((await visibleResultsOf(database, run)).rows, query);
  return new Units(rows.filter(isIn(cellsOf(contrast), factors)), factors).list(contrast, query.outcome);
}

/** Picks those of a unit's replays that are in some cells. */
function replayPicker(spec: StudySpec): (unit: UnitWithReplays, cells: Cell[]) => UnitWithReplays["replays"] {
  const { factors } = crossingOf(spec);
  const levels = new Map(conditionsOf(spec).map((each) => [each.condition, each.levels]));
  return ({ replays }, cells) => {
    const isPart = isIn(cells, factors);
    return replays.filter(({ arm, listener, condition }) =>
      isPart({ arm, model: listener, levels: levels.get(condition) }),
    );
  };
}

export async function effectSensitivity(database: Database, run: Run<StudySpec>, query: Query): Promise<Sensitivity> {
  checkedContrast(run.spec, query);
  const results = await visibleResultsOf(database, run);
  const rows = matching(results.rows, query);
  return sensitivityOfRows.overRows(rows.length, [run.spec, rows, query, nounsOf(run.spec, results.copies)]);
}

export async function effectByGame(database: Database, run: Run<StudySpec>, query: Query): Promise<GameDifference[]> {
  const games = groupBy(await differencesOf(database, run, query), ({ game }) => game);
  return [...games].map(([game, units]) => ({
    game: Number(game),
    units: units.length,
    difference: mean(units.map(({ difference }) => difference)) as number,
  }));
}

export async function effectByUnit(
  database: Database,
  run: Run<StudySpec>,
  query: z.output<typeof unitsQuery>,
): Promise<UnitDifferences> {
  const all = (await differencesOf(database, run, query)).filter(
    ({ game }) => query.game === undefined || Number(game) === query.game,
  );
  if (query.sort === "diverged") all.sort((x, y) => Math.abs(y.difference) - Math.abs(x.difference));
  const { skip, take } = windowOf(query);
  const shown = all
    .slice(skip, skip + take)
    .map((each) => (run.spec.scene ? each : { ...each, unit: unitInGame(each.unit) }));
  const units = await findUnits(database, {
    runId: run.id,
    OR: shown.map(({ number, unit }) => ({ gameNumber: number as number, name: unit })),
  });
  const [contrast, pick] = [checkedContrast(run.spec, query), replayPicker(run.spec)];
  const sides = sidesOf(contrast);
  // The first cells of the two sides differ only in what is compared.
  const first = (side: Contrast): Cell[] => cellsOf(side).slice(0, 1);
  const items: UnitDifference[] = [];
  for (const { game, number, unit, a, b, difference } of shown) {
    const stored = units.find(({ gameNumber, name }) => gameNumber === number && name === unit);
    if (!stored) continue;
    items.push({
      ...unitInfoOf({ ...stored, replays: pick(stored, cellsOf(contrast)) }),
      a,
      b,
      difference,
      ...((run.spec.scene || Number(game) !== number) && { cluster: Number(game) }),
      ...(query.wordings && {
        wordings: await wordingsOf(database, stored, {
          a: pick(stored, first(sides.a)),
          b: pick(stored, first(sides.b)),
        }),
      }),
    });
  }
  return { ...pageOf(items, all.length, query), sides: { a: sides.a.name, b: sides.b.name } };
}
