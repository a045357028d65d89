import { createInference, holm, type Inference, interactionP, mean, type Weighting } from "@ceteris/stats";
import type { Contrast } from "./contrasts";
import type { Crossing, Subject } from "./crossing";
import { type Analysis, type Estimated, type Interaction, isPositiveControl, type NameLeftOut } from "./estimates";
import type { OutcomeRow } from "./rows";
import { type AnalysisSettings, plannedTests } from "./settings";
import { present, Units } from "./units";

type Figures = Pick<Estimated, "estimate" | "ci" | "p" | "games" | "units">;

export function figuresOf(inference: Figures | null): Figures {
  const { estimate = null, ci = null, p = null, games = 0, units = 0 } = inference ?? {};
  return { estimate, ci, p, games, units };
}

export function analyze(rows: readonly OutcomeRow[], plan: AnalysisSettings): Analysis {
  const { control, crossing, outcomes, primary } = plannedTests(rows, plan);
  const units = new Units(rows, crossing.factors);
  const [inferInFull, infer] = [createInference(plan), createInference({ ...plan, bootstrap: false })];

  function namesLeftOut(contrast: Contrast, outcome: string, whole: Inference): NameLeftOut[] {
    return units.withoutEachName(contrast, outcome).map(({ name, differences }) => {
      const rest = infer(differences) as Inference;
      return { name, ...figuresOf(rest), carries: whole.p <= 0.05 && rest.estimate / whole.estimate < 0.5 };
    });
  }

  function estimate<Own extends Subject>(subject: Own, outcome: string, withBootstrap = false): Own & Estimated {
    const contrast = crossing.contrastOf(subject);
    const inference = (withBootstrap ? inferInFull : infer)(units.differences(contrast, outcome));
    const isPrimary = primary.has(outcome) && !isPositiveControl(subject);
    const names = isPrimary && inference ? namesLeftOut(contrast, outcome, inference) : [];
    return {
      // Keys keep the place where they were first given, and a reader wants these two first.
      ...{ contrast: subject.contrast, outcome },
      ...subject,
      ...figuresOf(inference),
      ...(withBootstrap && { bootstrap: inference?.bootstrap ?? null }),
      pHolm: null,
      primary: isPrimary,
      ...(names.length > 0 && { namesLeftOut: names }),
    };
  }

  const effects = crossing
    .effects()
    .flatMap((subject) =>
      outcomes.flatMap((outcome) => crossing.byModel(subject).map((own) => estimate(own, outcome, true))),
    ) as Analysis["effects"];
  correctByOutcome(effects.filter((effect) => !isPositiveControl(effect)));

  function means(models: Crossing["models"]): Analysis["control"] {
    const meanOf = (outcome: string): number | null => {
      const each = models.map((model) => units.differences(crossing.over([control], model), outcome));
      const games = units.games.map((_, game) => each.flatMap((values) => values[game] ?? []));
      return overallMean(games, plan.weighting);
    };
    return Object.fromEntries(outcomes.map((outcome) => [outcome, meanOf(outcome)]));
  }
  const models = crossing.models.filter((model) => model !== undefined);
  const found = [...new Set(rows.map((row) => row.model || "(unnamed)"))].sort();
  const analysis = {
    control: means(crossing.models),
    effects,
    ...(models.length === 0 && found.length > 1 && { pooledModels: found }),
  };
  if (crossing.factors.length === 0) return analysis;

  const effectsByLevel = crossing.effectsByLevel().flatMap((subject) =>
    outcomes.map((outcome): NonNullable<Analysis["effectsByLevel"]>[number] => {
      if (!crossing.isOfModels(subject.factor)) return estimate(subject, outcome);
      // A model's effect is tested already, and one test can't have two corrected p-values.
      const { bootstrap: _, ...effect } = effects.find(
        (each) => each.contrast === subject.contrast && each.outcome === outcome && each.model === subject.model,
      ) as Analysis["effects"][number];
      return { ...effect, ...subject, isModel: true as const };
    }),
  );
  correctByOutcome(effectsByLevel.filter(({ isModel }) => !isModel));
  const moderations = crossing.moderations().flatMap((subject) => [...primary].map((name) => estimate(subject, name)));
  correctFamily(moderations);
  if (models.length === 0) return { ...analysis, effectsByLevel, moderations };

  const interactions = (models.length > 1 ? crossing.wordings() : []).flatMap((contrast) =>
    [...primary].map((outcome) => {
      const values = models.map((model) => units.valuesOf(crossing.contrastOf({ contrast, model }), outcome));
      return { contrast, outcome, ...interactionOf(values, plan) };
    }),
  );
  // With two models these are the models' moderations over again, so they share the 5% with the same other tests.
  const others = moderations.filter(({ factor }) => !crossing.isOfModels(factor));
  correctFamily([...interactions, ...others.map(({ p }) => ({ p, pHolm: null }))]);
  const controlByModel = Object.fromEntries(models.map((model) => [model, means([model])]));
  return { ...analysis, controlByModel, effectsByLevel, moderations, interactions };
}

/** From each model's effect in each unit. Only units that every model has count, so that a difference is not one between units. */
function interactionOf(
  byModel: readonly (number | null)[][][],
  { weighting, seed }: AnalysisSettings,
): Omit<Interaction, "contrast" | "outcome"> {
  const whole = (byModel[0] ?? [])
    .map((units, game) =>
      units
        .map((_, unit) => present(byModel.map((values) => values[game]?.[unit] ?? null)))
        .filter(({ length }) => length === byModel.length),
    )
    .filter((units) => units.length > 0);
  const totals = whole.map((units) =>
    byModel.map(
      (_, index) =>
        (mean(units.map((unit) => unit[index] as number)) as number) * (weighting === "games" ? 1 : units.length),
    ),
  );
  return { p: interactionP(totals, seed), pHolm: null, games: whole.length, units: whole.flat().length };
}

function overallMean(games: number[][], weighting: Weighting | undefined): number | null {
  return mean(weighting === "games" ? present(games.map(mean)) : games.flat());
}

/** The primary outcomes are one family, and the rest another. */
function correctByOutcome(rows: readonly Estimated[]): void {
  for (const family of [true, false]) correctFamily(rows.filter(({ primary }) => primary === family));
}

/** An effect with no data was not tested, so it doesn't enlarge the family. */
function correctFamily(family: readonly Pick<Estimated, "p" | "pHolm">[]): void {
  const tested = family.filter((effect) => effect.p !== null);
  const adjusted = holm(present(tested.map((effect) => effect.p)));
  for (const [index, effect] of tested.entries()) effect.pHolm = adjusted[index] ?? null;
}
