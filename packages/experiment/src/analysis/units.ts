import { mean } from "@ceteris/stats";
import { getOrInsert } from "../collections";
import { type Cell, type Contrast, cellsOf, type FactorLevels, sidesOf, weightsOf } from "./contrasts";
import type { OutcomeRow } from "./rows";

export interface Unit {
  game: string;
  unit: string;
  /** Its rows, by the key of their cell. */
  cells: Map<string, OutcomeRow[]>;
}

export interface UnitDifference extends Pick<OutcomeRow, "number"> {
  game: string;
  unit: string;
  a: number;
  b: number;
  difference: number;
}

/** Something for each unit of each game. */
type ByUnit<Value> = Value[][];

const cellKey = (cell: readonly (string | undefined)[]): string => cell.join("\0");

/** The level of a factor that a replay ran at. */
export function levelIn(
  row: Pick<OutcomeRow, "model" | "levels">,
  { name, levels, models }: FactorLevels,
): string | undefined {
  return models ? levels[models.indexOf(row.model as string)] : row.levels?.[name];
}

type Placed = Pick<OutcomeRow, "arm" | "model" | "levels">;

function cellKeyOf(row: Placed, factors: readonly FactorLevels[]): string {
  return cellKey([row.arm, ...factors.map((factor) => levelIn(row, factor))]);
}

/** Tells whether a replay is of one of these cells. */
export function isIn(cells: readonly Cell[], factors: readonly FactorLevels[]): (row: Placed) => boolean {
  const keys = new Set(cells.map(cellKey));
  return (row) => keys.has(cellKeyOf(row, factors));
}

/** The units of each game. Unless models are compared, what two models heard is two units. */
export function unitsByGame(rows: readonly OutcomeRow[], factors: readonly FactorLevels[] = []): ByUnit<Unit> {
  const comparesModels = factors.some(({ models }) => models);
  const games = new Map<string, Map<string, Unit>>();
  for (const row of rows) {
    const units = getOrInsert(games, row.game, () => new Map<string, Unit>());
    const key = comparesModels ? row.unit : JSON.stringify([row.unit, row.model || undefined]);
    const unit: Unit = getOrInsert(units, key, () => ({ game: row.game, unit: row.unit, cells: new Map() }));
    getOrInsert(unit.cells, cellKeyOf(row, factors), () => []).push(row);
  }
  return Array.from(games.values(), (units) => [...units.values()]);
}

export function rowsIn(unit: Unit, cell: Cell): OutcomeRow[] {
  return unit.cells.get(cellKey(cell)) ?? [];
}

/** The mean of the replicates that have the outcome. */
export function meanOf(rows: readonly OutcomeRow[], outcome: string): number | null {
  const values: number[] = [];
  for (const row of rows) {
    const value = row.outcomes[outcome];
    if (typeof value === "number") values.push(value);
  }
  return mean(values);
}

/** The mean of three 0.1s is not quite the mean of two. Repeated in every unit, that would test as an effect. */
function subtract(a: number, b: number): number {
  return Math.abs(a - b) < 1e-14 * Math.max(Math.abs(a), Math.abs(b)) ? 0 : a - b;
}

export function present(values: readonly (number | null)[]): number[] {
  return values.filter((value) => value !== null);
}

/** Rows of outcomes, sorted into their units and cells. */
export class Units {
  readonly games: ByUnit<Unit>;
  private readonly known = new Map<string, ByUnit<number | null>>();
  private readonly hasNames: boolean;

  constructor(rows: readonly OutcomeRow[], factors: readonly FactorLevels[] = []) {
    this.games = unitsByGame(rows, factors);
    this.hasNames = rows.some(({ speakerName }) => speakerName);
  }

  private meansIn(cell: Cell, outcome: string): ByUnit<number | null> {
    const key = cellKey(cell);
    return getOrInsert(this.known, JSON.stringify([key, outcome]), () =>
      this.games.map((units) => units.map(({ cells }) => meanOf(cells.get(key) ?? [], outcome))),
    );
  }

  /** The mean of some cells. Null for a unit that lacks any of them. */
  private meansOver(cells: readonly Cell[], outcome: string): ByUnit<number | null> {
    const means = cells.map((cell) => this.meansIn(cell, outcome));
    if (means.length === 1) return means[0] as ByUnit<number | null>;
    return this.games.map((units, game) =>
      units.map((_, unit) => {
        const values = present(means.map((each) => each[game]?.[unit] ?? null));
        return values.length === cells.length ? mean(values) : null;
      }),
    );
  }

  /** A contrast within each unit. Only a unit that has all its cells has one, so it is never a difference between units. */
  valuesOf(contrast: Contrast, outcome: string): ByUnit<number | null> {
    const { plus, minus, total } = weightsOf(contrast);
    const first = this.meansOver(plus, outcome);
    if (minus.length === 0) return first;
    const second = this.meansOver(minus, outcome);
    return first.map((units, game) =>
      units.map((a, unit) => {
        const b = second[game]?.[unit] ?? null;
        return a === null || b === null ? null : total * subtract(a, b);
      }),
    );
  }

  /** Each game's values, which are what a test takes. */
  differences(contrast: Contrast, outcome: string): number[][] {
    return this.valuesOf(contrast, outcome).map(present);
  }

  /** The differences without the units that had a name, for each name that some units had and others did not. */
  withoutEachName(contrast: Contrast, outcome: string): { name: string; differences: number[][] }[] {
    if (!this.hasNames) return [];
    const [cells, values] = [cellsOf(contrast), this.valuesOf(contrast, outcome)];
    const games = this.games.map((units, game) =>
      units.flatMap((unit, at) => {
        const value = values[game]?.[at] ?? null;
        const names = new Set(cells.flatMap((cell) => rowsIn(unit, cell)[0]?.speakerName ?? []));
        return value === null ? [] : { value, names };
      }),
    );
    return [...new Set(games.flat().flatMap(({ names }) => [...names]))]
      .sort(compare)
      .map((name) => ({
        name,
        differences: games.map((units) => units.filter(({ names }) => !names.has(name)).map(({ value }) => value)),
      }))
      .filter(({ differences }) => differences.some(({ length }) => length > 0));
  }

  /** What an estimate is the mean of, by game and unit. */
  list(contrast: Contrast, outcome: string): UnitDifference[] {
    const { a, b } = sidesOf(contrast);
    const values = [contrast, a, b].map((each) => this.valuesOf(each, outcome));
    const listed = this.games.flatMap((units, at) =>
      units.flatMap(({ game, unit, cells }, place) => {
        const [difference, a, b] = values.map((each) => each[at]?.[place]) as [number | null, number, number];
        const number = cells.values().next().value?.[0]?.number;
        return difference === null ? [] : { game, ...(number && { number }), unit, a, b, difference };
      }),
    );
    return listed.sort((x, y) => compare(x.game, y.game) || compare(x.unit, y.unit));
  }
}

const collator = new Intl.Collator("en", { numeric: true });

/** Game 2 comes before game 10. The collator holds "01" equal to "1", so those go by their characters. */
function compare(x: string, y: string): number {
  return x === y ? 0 : collator.compare(x, y) || (x < y ? -1 : 1);
}
