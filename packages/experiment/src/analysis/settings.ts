import { InputError } from "@ceteris/input";
import type { Weighting } from "@ceteris/stats";
import { POSITIVE_CONTROL } from "../design/spec";
import type { FactorLevels } from "./contrasts";
import { Crossing } from "./crossing";
import type { OutcomeRow } from "./rows";

export interface AnalysisSettings {
  control: string;
  /** Besides each arm minus control. */
  contrasts: readonly (readonly [string, string])[];
  /** Arms to report first, in order, even with no rows. Name the control here too if it may have none yet. */
  arms?: readonly string[];
  /** By default every outcome in the rows, in alphabetical order. */
  outcomes?: readonly string[];
  primary?: readonly string[];
  /** What the arms are crossed with, compared models included. */
  factors?: readonly FactorLevels[];
  weighting?: Weighting;
  seed?: number;
  /** False leaves out the bootstrap intervals, which no verdict uses. */
  bootstrap?: boolean;
}

interface Tests {
  control: string;
  crossing: Crossing;
  outcomes: string[];
  primary: Set<string>;
}

const DEFAULT_PRIMARY = ["speaker_trust_before_vote", "votes_received"];

/** Checks a plan's names against the rows, and fills in what it leaves open. */
export function plannedTests(rows: readonly OutcomeRow[], plan: AnalysisSettings): Tests {
  const arms = [...new Set([...(plan.arms ?? []), ...[...new Set(rows.map((row) => row.arm))].sort()])];
  const outcomes = plan.outcomes ? [...new Set(plan.outcomes)] : outcomesIn(rows);
  const control = rows.length === 0 ? plan.control : known(plan.control, "control arm", arms, "arms");
  if (!arms.includes(control)) arms.push(control);

  const contrasts = arms.filter((arm) => arm !== control).map((arm): [string, string] => [arm, control]);
  for (const [first, second] of plan.contrasts) {
    const a = known(first, "contrast's arm", arms, "arms");
    const b = known(second, "contrast's arm", arms, "arms");
    if ([a, b].includes(POSITIVE_CONTROL))
      throw new InputError("The positive control is compared with the control alone, outside every family of tests.");
    if (a === b) throw new InputError(`The contrast "${first} - ${second}" compares an arm with itself.`);
    // A repeated test would make Holm's correction harsher for nothing.
    if (!contrasts.some(([x, y]) => x === a && y === b)) contrasts.push([a, b]);
  }

  const named = (plan.primary ?? []).map((name) => known(name, "primary outcome", outcomes, "outcomes"));
  const ours = outcomes.filter((outcome) => DEFAULT_PRIMARY.includes(loosely(outcome)));
  const primary = named.length > 0 ? named : ours.length > 0 ? ours : outcomes;
  return { control, crossing: new Crossing(arms, contrasts, plan.factors), outcomes, primary: new Set(primary) };
}

function outcomesIn(rows: readonly OutcomeRow[]): string[] {
  const names = new Set<string>();
  for (const row of rows) for (const name of Object.keys(row.outcomes)) names.add(name);
  return [...names].sort();
}

/** "Votes Received" is votes_received. */
function loosely(name: string): string {
  return name.toLowerCase().replaceAll(" ", "_");
}

/** The name as the rows spell it. */
function known(name: string, role: string, names: readonly string[], kind: string): string {
  if (names.includes(name)) return name;
  const [match, ...others] = names.filter((other) => loosely(other) === loosely(name));
  if (match !== undefined && others.length === 0) return match;
  const existing = names.length > 0 ? `The ${kind} are: ${names.join(", ")}.` : `There are no ${kind}.`;
  throw new InputError(`The ${role} "${name}" is unknown. ${existing}`);
}
