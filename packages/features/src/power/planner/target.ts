import { type Estimated, finestOf, isPositiveControl, type Subject, Units } from "@ceteris/experiment";
import { InputError, nowhere, quote, refuse, suggest } from "@ceteris/input";
import { type Spread, spreadOf } from "@ceteris/stats/power";
import { assuredSize, type Cell } from "./forecast";
import type { Pilot } from "./pilot";
import type { PlanRequest } from "./request";
import { clusterNoun } from "./sentences";

const FEWEST_GAMES = 3;

/** The effect that a plan is about, with what the pilot saw of it. */
export interface Target extends Subject {
  outcome: string;
  spread: Spread;
  /** Holm's family in the next study, where this outcome is among the primary ones. */
  tests: number;
  /** The effects that the pilot found on other primary outcomes, as far as it vouches for them. */
  others: number[];
  /** What must all be ruled out to rule it out: each combination of levels that it averages over, or else itself. */
  cells: Cell[];
}

/** The pilot's tests of the kind that is to be planned for. */
function testsOf({ analysis: { effects, moderations = [] } }: Pilot, { factor }: PlanRequest): Estimated[] {
  if (factor === undefined) return effects.filter((effect) => !isPositiveControl(effect));
  const factors = [...new Set(moderations.map((each) => each.factor))];
  if (factors.includes(factor)) return moderations;
  return refuse(
    nowhere,
    ["factor"],
    `the pilot has no factor ${quote(factor)}. ${factors.length > 0 ? suggest(factor, factors) : ""}`.trim(),
  );
}

export function targetOf(pilot: Pilot, request: PlanRequest): Target {
  const { crossing, weighting } = pilot;
  const effects = testsOf(pilot, request);
  const cluster = clusterNoun(pilot);
  const units = new Units(pilot.rows, crossing.factors);
  const chosen = (field: "outcome" | "contrast"): string | undefined => {
    const [name, known] = [request[field], [...new Set(effects.map((effect) => effect[field]))]];
    if (name === undefined || known.includes(name)) return name;
    const lack = request.factor === undefined ? field : `moderation for the ${field}`;
    return refuse(nowhere, [field], `the pilot has no ${lack} ${quote(name)}. ${suggest(name, known)}`);
  };
  const outcome = chosen("outcome") ?? effects.find(({ primary }) => primary)?.outcome;
  if (outcome === undefined) throw new InputError("The pilot has no arm to compare with its control.");
  const contrast = chosen("contrast");

  const spreadIn = (effect: Estimated): Spread | null =>
    spreadOf(units.differences(crossing.contrastOf(effect), effect.outcome), weighting);
  const candidates = effects
    .filter((effect) => effect.outcome === outcome && (contrast ?? effect.contrast) === effect.contrast)
    .filter((effect) => (request.factor ?? effect.factor) === effect.factor)
    .flatMap((effect) => {
      const spread = spreadIn(effect);
      return spread && spread.games >= FEWEST_GAMES ? [{ effect, spread }] : [];
    });
  // A study that is large enough for its noisiest contrast is large enough for the rest.
  const [noisiest] = candidates.sort((a, b) => b.spread.deviation - a.spread.deviation);
  if (!noisiest)
    throw new InputError(`The pilot needs ${FEWEST_GAMES} ${cluster}s or more that have ${outcome} in both arms.`);
  const { effect, spread } = noisiest;
  if (spread.deviation === 0)
    throw new InputError(
      `The difference in ${outcome} is the same in all the pilot's ${cluster}s, so it shows no noise to plan for.`,
    );
  const cells = finestOf(crossing.contrastOf(effect)).map((part): Cell => {
    const differences = units.differences(part, outcome);
    // A cell with no noise in the pilot must show some to be ruled out at all, so it is given that of the average.
    const deviation = spreadOf(differences, weighting)?.deviation || spread.deviation;
    const hidden = (pilot.ties(outcome, differences, part)?.hidden ?? 0) / deviation;
    return { noise: deviation / spread.deviation, hidden };
  });
  const { model, factor, level, reference } = effect;
  const target = {
    contrast: effect.contrast,
    model,
    ...(level && { factor, level, reference }),
    outcome,
    spread,
    cells,
  };
  const family = effects.filter((each) => each.p !== null && (each.primary || each.outcome === outcome));
  // A family that is given by its size may hold none of the pilot's other tests.
  if (request.tests !== undefined) return { ...target, tests: request.tests, others: [] };
  const others = family
    .filter((each) => each.outcome !== outcome)
    .flatMap((each) => assuredSize(each, spreadIn(each)?.deviation ?? null) ?? []);
  return { ...target, tests: family.length, others };
}
