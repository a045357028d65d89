// A study's replays lie in a grid of cells: an arm, and a level of each factor. A contrast is weights over those cells.

/** A factor as the analysis needs it. Its first level is the reference. */
export interface FactorLevels {
  name: string;
  levels: readonly string[];
  /** Set for the factor that says which model listens: each level's model. No effect is averaged over it. */
  models?: readonly string[];
}

/** What a contrast does with the arms, or with one factor. */
export interface Term {
  name: string;
  values: readonly string[];
  /** It takes the first value minus the second. Otherwise it takes the mean of them all. */
  subtracts?: boolean;
}

export interface Contrast {
  /** The arms' term, and then each factor's. */
  terms: readonly [arms: Term, ...factors: Term[]];
  /** Set where it is within one of the models compared. */
  model?: string;
}

/** An arm, and then a level of each factor. */
export type Cell = readonly [arm: string, ...levels: string[]];

/** A contrast's weights. The cells of a side weigh equally, and their weights add up to `total`. */
interface Weights {
  plus: Cell[];
  minus: Cell[];
  total: number;
}

export function weightsOf({ terms }: Contrast): Weights {
  let [plus, minus, total]: [string[][], string[][], number] = [[[]], [], 1];
  const extend = (cells: string[][], values: readonly string[]): string[][] =>
    cells.flatMap((cell) => values.map((value) => [...cell, value]));
  for (const { values, subtracts } of terms) {
    const [added, taken] = subtracts ? [values.slice(0, 1), values.slice(1)] : [values, []];
    // A difference of differences has two cells on each side, and each counts in full.
    if (subtracts && minus.length > 0) total *= 2;
    [plus, minus] = [
      [...extend(plus, added), ...extend(minus, taken)],
      [...extend(minus, added), ...extend(plus, taken)],
    ];
  }
  return { plus: plus as unknown as Cell[], minus: minus as unknown as Cell[], total };
}

export function cellsOf(contrast: Contrast): Cell[] {
  const { plus, minus } = weightsOf(contrast);
  return [...plus, ...minus];
}

function withTerm(contrast: Contrast, place: number, values: readonly string[], subtracts = false): Contrast {
  const terms = contrast.terms.map((term, at) => (at === place ? { name: term.name, values, subtracts } : term));
  return { ...contrast, terms: terms as unknown as Contrast["terms"] };
}

/** The arms that it sets against each other. None if it compares two levels. */
export function armsIn({ terms: [arms] }: Contrast): readonly string[] {
  return arms.subtracts ? arms.values : [];
}

/** The same contrast, of one arm minus another. */
export function between(contrast: Contrast, arms: readonly [string, string]): Contrast {
  return withTerm(contrast, 0, arms, true);
}

/** The two things that it is the difference of, with their names: arms, levels, or an arm's effects at two levels. */
export function sidesOf(contrast: Contrast): Record<"a" | "b", Contrast & { name: string }> {
  const place = contrast.terms.findLastIndex(({ subtracts }) => subtracts);
  const [a, b] = (contrast.terms[place] as Term).values as [string, string];
  const side = (name: string): Contrast & { name: string } => ({ ...withTerm(contrast, place, [name]), name });
  return { a: side(a), b: side(b) };
}

/** The contrast at each level of each thing that it averages over. */
export function partsOf(contrast: Contrast): Contrast[] {
  return contrast.terms.flatMap(({ values, subtracts }, place) =>
    subtracts || values.length === 1 ? [] : values.map((value) => withTerm(contrast, place, [value])),
  );
}

/** The contrast at every combination of all that it averages over. One that is no average gives itself. */
export function finestOf(contrast: Contrast): Contrast[] {
  const place = contrast.terms.findIndex(({ values, subtracts }) => !subtracts && values.length > 1);
  return contrast.terms[place]?.values.flatMap((value) => finestOf(withTerm(contrast, place, [value]))) ?? [contrast];
}

/** Each combination of levels that a contrast draws on, whatever the arm, with the model that listens there. */
export function conditionsIn({ terms: [, ...terms] }: Contrast, factors: readonly FactorLevels[]): Contrast[] {
  const spread: Contrast = {
    terms: [{ name: "arm", values: [] }, ...terms.map(({ name, values }) => ({ name, values }))],
  };
  const place = factors.findIndex(({ models }) => models);
  const { levels = [], models = [] } = factors[place] ?? {};
  return finestOf(spread).map((each) => ({
    ...each,
    model: models[levels.indexOf(each.terms[place + 1]?.values[0] ?? "")],
  }));
}

/** The contrast as a weighted sum of differences between two cells. */
export function pairsOf(contrast: Contrast): { pair: Contrast; weight: number }[] {
  const finest = finestOf(contrast);
  const weight = 1 / finest.length;
  return finest.flatMap((part) => {
    if (weightsOf(part).total === 1) return { pair: part, weight };
    const { a, b } = sidesOf(part);
    return [
      { pair: a, weight },
      { pair: b, weight: -weight },
    ];
  });
}

/** Such as "who = emily, prompt = warned": what it holds at one value, but for what is the same in the whole row. */
export function placeOf({ terms, model }: Contrast, factors: readonly FactorLevels[]): string {
  const isKnown = (place: number): boolean => {
    const factor = factors[place - 1];
    return factor?.levels.length === 1 || (model !== undefined && factor?.models !== undefined);
  };
  return terms
    .flatMap(({ name, values }, place) => (values.length === 1 && !isKnown(place) ? `${name} = ${values[0]}` : []))
    .join(", ");
}

/** Equal for contrasts that have the same weights. */
export function keyOf({ terms }: Contrast): string {
  return JSON.stringify(terms.map(({ values, subtracts = false }) => [values, subtracts]));
}
