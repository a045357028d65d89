import type { Outcome, OutcomeInput } from "@ceteris/engine";
import { type ArmSpec, type ArmStep, type CustomArm, stepsOf } from "@ceteris/wording";
import type { OwnOutcome, StudySpec } from "../design/spec";

export interface Plugin {
  /** Absent for the objects that a program has put in a study. */
  path?: string;
  arms: CustomArm[];
  outcomes: (OwnOutcome & { compute(input: OutcomeInput): unknown })[];
}

/** By the hash of each. */
export const PLUGINS = new Map<string, Plugin>();

/** Any study may name what a file defines. Objects belong to the study that holds them. */
const files = (): Plugin[] => [...PLUGINS.values()].filter(({ path }) => path);

export function pluginArms(): CustomArm[] {
  return files().flatMap(({ arms }) => arms);
}

export function pluginOutcomes(): OwnOutcome[] {
  return files().flatMap(({ outcomes }) => outcomes.map(({ compute: _, ...info }) => info));
}

/** As a step, a plugin's arm keeps what it does. How it is checked is for the whole arm to say. */
function resolveStep(step: string | ArmStep): string | ArmStep {
  const arm = pluginArms().find(({ name }) => name === step);
  if (!arm) return step;
  const { expects: _, question: __, ...change } = arm;
  return change;
}

/** An arm that a plugin defines is kept whole in the study, with the plugin's hash. */
export function resolveArm(arm: ArmSpec): ArmSpec {
  if (typeof arm !== "string" && arm.steps) return { ...arm, steps: arm.steps.map(resolveStep) };
  return pluginArms().find(({ name }) => name === arm) ?? arm;
}

type Part = { name: string; plugin: string };

/** Each arm and outcome of a study that comes from a plugin. */
export function pluginParts({ arms, outcomes }: Pick<StudySpec, "arms" | "outcomes">): Part[] {
  return [...arms.flatMap(stepsOf), ...outcomes].flatMap(({ name = "", plugin }) => (plugin ? { name, plugin } : []));
}

export function missingPart(spec: Pick<StudySpec, "arms" | "outcomes">): Part | undefined {
  return pluginParts(spec).find(({ name, plugin }) => {
    const { arms = [], outcomes = [] } = PLUGINS.get(plugin) ?? {};
    return ![...arms, ...outcomes].some((part) => part.name === name);
  });
}

export function outcomeOf({ plugin, ...info }: OwnOutcome): Outcome {
  function compute(input: OutcomeInput): number | null {
    const code = PLUGINS.get(plugin)?.outcomes.find(({ name }) => name === info.name);
    if (!code) throw new Error(`The outcome "${info.name}" needs its plugin. Start Ceteris with --plugin.`);
    // A baseline is shared among replays, so a plugin gets a copy of its own to sort or change.
    const value = code.compute(structuredClone(input));
    if (value === null || Number.isFinite(value)) return value as number | null;
    throw new Error(
      `The outcome "${info.name}" gave ${String(value)}. It must give a number, or null if it is missing.`,
    );
  }
  return { ...info, compute };
}
