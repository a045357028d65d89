// Which contrasts a study tests, and what its results call them.
import { type Crossed, factorsOf } from "../design/factors";
import { POSITIVE_CONTROL } from "../design/spec";
import type { Contrast, FactorLevels, Term } from "./contrasts";

/** What a row of results is about. */
export interface Subject {
  /** Two arms, as in "range.low - control", or two levels, as in "warned - plain". */
  contrast: string;
  model?: string;
  factor?: string;
  /** With a contrast of arms, this alone asks for its effect there, and with `reference` for the moderation. */
  level?: string;
  reference?: string;
}

type Levels = Record<"factor" | "level" | "reference", string>;
type AtLevel = Subject & Omit<Levels, "reference">;
type Pair = readonly [string, string];

export function factorLevelsOf(spec: Crossed): FactorLevels[] {
  return factorsOf(spec).map(({ name, levels, setsModels }) => ({
    name,
    levels: levels.map((level) => level.name),
    ...(setsModels && { models: levels.map(({ listenerModel }) => listenerModel as string) }),
  }));
}

export function contrastName([a, b]: Pair): string {
  return `${a} - ${b}`;
}

/** Arms crossed with factors. */
export class Crossing {
  /** The models whose effects are kept apart. With none compared, it holds only undefined. */
  readonly models: readonly (string | undefined)[];
  private readonly pairs: Map<string, Pair>;
  private readonly ofLevels = new Map<string, Levels>();

  /** `arms` has the control too, and `pairs` are the planned contrasts of arms. */
  constructor(
    readonly arms: readonly string[],
    pairs: readonly Pair[],
    readonly factors: readonly FactorLevels[] = [],
  ) {
    this.models = factors.find(({ models }) => models)?.models ?? [undefined];
    this.pairs = new Map(pairs.map((pair) => [contrastName(pair), pair]));
    const levels = this.againstReference().filter(({ factor }) => !this.isOfModels(factor));
    for (const each of levels) {
      const pair = [each.level, each.reference] as const;
      const isShared =
        pair.every((name) => arms.includes(name)) ||
        levels.some((other) => other !== each && other.level === each.level && other.reference === each.reference);
      const contrast = `${isShared ? `${each.factor}: ` : ""}${contrastName(pair)}`;
      this.ofLevels.set(contrast, each);
    }
  }

  private againstReference(): Levels[] {
    return this.factors.flatMap(({ name, levels }) =>
      levels.slice(1).map((level) => ({ factor: name, level, reference: levels[0] as string })),
    );
  }

  isOfModels(factor: string | undefined): boolean {
    return this.factors.some(({ name, models }) => name === factor && models);
  }

  /** One for each model compared. */
  byModel<Own extends Subject>(subject: Own): Own[] {
    return this.models.map((model) => ({ ...subject, ...(model && { model }) }));
  }

  /** The planned contrasts of arms, but for the positive control's. */
  wordings(): string[] {
    return [...this.pairs].flatMap(([name, [arm]]) => (arm === POSITIVE_CONTROL ? [] : name));
  }

  /** Each contrast of arms, and then each level against its reference. None has its model yet. */
  effects(): Subject[] {
    return [
      ...[...this.pairs.keys()].map((contrast) => ({ contrast })),
      ...[...this.ofLevels].map(([contrast, { factor }]) => ({ contrast, factor })),
    ];
  }

  effectsByLevel(): AtLevel[] {
    const varied = this.factors.filter(({ levels }) => levels.length > 1);
    return this.wordings().flatMap((contrast) =>
      varied.flatMap(({ name: factor, levels, models }): AtLevel[] =>
        models
          ? levels.map((level, at) => ({ contrast, factor, level, model: models[at] }))
          : this.byModel<Subject>({ contrast }).flatMap((own) => levels.map((level) => ({ ...own, factor, level }))),
      ),
    );
  }

  moderations(): (Subject & Levels)[] {
    return this.wordings().flatMap((contrast) =>
      this.againstReference().flatMap((levels) =>
        this.isOfModels(levels.factor) ? { contrast, ...levels } : this.byModel({ contrast, ...levels }),
      ),
    );
  }

  /** How many tests of one primary outcome each of Holm's families has. */
  familySizes(): Record<"effects" | "effectsByLevel" | "moderations", number> {
    return {
      effects: (this.wordings().length + this.ofLevels.size) * this.models.length,
      effectsByLevel: this.effectsByLevel().filter(({ factor }) => !this.isOfModels(factor)).length,
      moderations: this.moderations().length,
    };
  }

  /** The mean of some arms, or with `subtracts` their difference, over every factor but the model. */
  over(arms: readonly string[], model: string | undefined, subtracts = false): Contrast {
    const factors = this.factors.map(({ name, levels, models }) => ({
      name,
      values: models && model ? levels.filter((_, at) => models[at] === model) : levels,
    }));
    return { terms: [{ name: "arm", values: arms, subtracts }, ...factors], model };
  }

  /** The two arms that a contrast's name stands for, whether or not it was planned. */
  armsNamed(contrast: string): Pair | undefined {
    const { arms, pairs } = this;
    const all = (): Pair[] => arms.flatMap((a) => arms.map((b): Pair => [a, b]));
    return pairs.get(contrast) ?? all().find((pair) => contrastName(pair) === contrast);
  }

  /** The weights behind a row of results. */
  contrastOf(subject: Subject): Contrast {
    const ofLevels = this.ofLevels.get(subject.contrast);
    const { factor, level, reference } = ofLevels ?? subject;
    const treated = this.arms.filter((arm) => arm !== POSITIVE_CONTROL);
    const whole = this.over(ofLevels ? treated : (this.armsNamed(subject.contrast) as Pair), subject.model, !ofLevels);
    if (level === undefined) return whole;
    const own = reference === undefined ? { values: [level] } : { values: [level, reference], subtracts: true };
    const [arms, ...factors] = whole.terms;
    return {
      ...whole,
      terms: [arms, ...factors.map((term): Term => (term.name === factor ? { ...term, ...own } : term))],
    };
  }
}
