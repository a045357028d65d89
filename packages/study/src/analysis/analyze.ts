import { createInference, holm, type Interval, mean, type Weighting } from "@ceteris/stats";
import { type AnalysisPlan, plannedTests } from "./plan";
import type { OutcomeRow } from "./rows";
import { level, subtract, unitsByGame } from "./units";

/** The numbers are null where no unit has the outcome in both arms. */
export interface Effect {
  /** Such as "range.low - control". */
  contrast: string;
  outcome: string;
  estimate: number | null;
  /** The 95% inverted sign-flip interval. Null under six games. */
  ci: Interval | null;
  /** Null under two games. */
  bootstrap: Interval | null;
  p: number | null;
  /** Corrected among the primary effects, or among the others. */
  pHolm: number | null;
  games: number;
  units: number;
  primary: boolean;
}

export interface Analysis {
  /** Each outcome's mean in the control. */
  control: Record<string, number | null>;
  effects: Effect[];
  /** Set when the units come from several models, so that each effect is a mean over them. Show it with the effects. */
  pooledModels?: string[];
}

/** One arm's level on one outcome, by game and unit. */
type Levels = (number | null)[][];

export function analyze(rows: readonly OutcomeRow[], plan: AnalysisPlan): Analysis {
  const { control, contrasts, outcomes, primary } = plannedTests(rows, plan);
  const games = unitsByGame(rows);
  const infer = createInference(plan);
  const levels = new Map(
    [...new Set([control, ...contrasts.flat()])].map((arm) => [
      arm,
      new Map(
        outcomes.map((outcome) => [outcome, games.map((units) => units.map((unit) => level(unit, arm, outcome)))]),
      ),
    ]),
  );
  const levelsOf = (arm: string, outcome: string): Levels => levels.get(arm)?.get(outcome) ?? [];

  const effects = contrasts.flatMap(([a, b]) =>
    outcomes.map((outcome): Effect => {
      const inference = infer(differences(levelsOf(a, outcome), levelsOf(b, outcome)));
      return {
        contrast: `${a} - ${b}`,
        outcome,
        estimate: inference?.estimate ?? null,
        ci: inference?.ci ?? null,
        bootstrap: inference?.bootstrap ?? null,
        p: inference?.p ?? null,
        pHolm: null,
        games: inference?.games ?? 0,
        units: inference?.units ?? 0,
        primary: primary.has(outcome),
      };
    }),
  );
  correctFamily(effects.filter((effect) => effect.primary));
  correctFamily(effects.filter((effect) => !effect.primary));

  const models = [...new Set(rows.map((row) => row.model || "(unnamed)"))].sort();
  return {
    control: Object.fromEntries(
      outcomes.map((outcome) => [outcome, overallLevel(levelsOf(control, outcome), plan.weighting)]),
    ),
    effects,
    ...(models.length > 1 && { pooledModels: models }),
  };
}

function differences(first: Levels, second: Levels): number[][] {
  return first.map((units, game) =>
    present(
      units.map((a, unit) => {
        const b = second[game]?.[unit] ?? null;
        return a === null || b === null ? null : subtract(a, b);
      }),
    ),
  );
}

function overallLevel(levels: Levels, weighting: Weighting | undefined): number | null {
  return mean(present(weighting === "games" ? levels.map((units) => mean(present(units))) : levels.flat()));
}

function present(values: readonly (number | null)[]): number[] {
  return values.filter((value) => value !== null);
}

/** An effect with no data was not tested, so it doesn't enlarge the family. */
function correctFamily(family: readonly Effect[]): void {
  const tested = family.filter((effect) => effect.p !== null);
  const adjusted = holm(present(tested.map((effect) => effect.p)));
  for (const [index, effect] of tested.entries()) effect.pHolm = adjusted[index] ?? null;
}
