import { PROMPT_VERSION } from "@ceteris/agents";
import { gameOf, modelsOf, type PlaySpec } from "@ceteris/experiment";
import { errorCode, InputError, type Locate, nowhere, quote, refuse } from "@ceteris/input";
import { checkEntry, checkModel, type Environment, hubNeeds, isSimulated, modelOf, priceOf } from "@ceteris/models";
import { hasEnded, type Run, type RunSpec, type Versions } from "@ceteris/store";
import { GATE_VERSION } from "@ceteris/wording";
import type { Context } from "../context";
import { kindOf } from "../features";
import { VERSION } from "../installation";
import type { RunDraft } from "../run-kind";

export function versionsOf(run: RunDraft): Versions {
  return {
    ceteris: VERSION,
    rules: "options" in run.spec ? gameOf(run.spec as PlaySpec).version : 0,
    prompts: PROMPT_VERSION,
    ...(kindOf(run).usesGate?.(run.spec) && { gate: GATE_VERSION }),
  };
}

export function usesSimulation(run: RunDraft): boolean {
  const { spec } = run;
  const called = kindOf(run).modelsCalled?.(spec) ?? modelsOf(spec).map(({ model }) => model);
  return called.some((model) => isSimulated(modelOf(model, spec)));
}

/** Refuses an unknown model, a missing key, or a budget that could not be kept. It makes no request. */
export function checkModels(spec: RunSpec, env: Environment, locate: Locate = nowhere): void {
  for (const { path, model, entry } of modelsOf(spec)) {
    try {
      checkModel(model, env);
      if (entry) checkEntry(entry);
    } catch (error) {
      if (errorCode(error) !== "bad_input") throw error;
      refuse(locate, path, (error as Error).message);
    }
    if (spec.budgetUsd !== null && !priceOf(model, spec.prices)) {
      const fix = `In a new study, write prices: { "${model}": { input: 0.15, output: 0.6 } }, or use --price where a command has it.`;
      const cause = `the price of ${model} is unknown, so a budget could not be kept. Give it one, in US$ per million tokens.`;
      refuse(locate, ["budgetUsd"], cause, fix);
    }
  }
}

/** The kind's own check and `checkModels`, and then that each provider lists the model. */
export async function checkReady({ env, gateway }: Context, run: RunDraft): Promise<void> {
  kindOf(run).check?.(run.spec);
  checkModels(run.spec, env);
  const models = [...new Set(modelsOf(run.spec).map(({ model }) => model))];
  for (const model of models) await gateway.checkServed(model);
  await hubNeeds(models, env);
}

function onlyToRead({ name, versions }: Run, difference: string): string {
  return `${quote(name)} can't go on: it was begun by Ceteris ${versions.ceteris}, whose ${difference} from this version's. It can be read and exported here, but only that version can add to it.`;
}

function changeOfPlay(run: Run): string | null {
  const { spec, versions, itemCount } = run;
  // A listed run comes without the items that its game is made of.
  if (!itemCount && "options" in spec && gameOf(spec as PlaySpec).version !== versions.rules)
    return onlyToRead(run, "rules differ");
  return versions.prompts === PROMPT_VERSION ? null : onlyToRead(run, "prompts differ");
}

/** Calls made under other rules or prompts can't be compared with those on record. Null if this version can go on. */
export function whyOutdated(run: Run): string | null {
  const isOtherGate = kindOf(run).usesGate?.(run.spec) && (run.versions.gate ?? 1) !== GATE_VERSION;
  return changeOfPlay(run) ?? (isOtherGate ? onlyToRead(run, "gate for rewrites has prompts that differ") : null);
}

/** The same for the work that a run has left. One that has ended has only its last tasks, which any version can do. */
export function whyStuck(run: Run): string | null {
  return hasEnded(run) ? null : whyOutdated(run);
}

export function checkResumable(run: Run): void {
  const reason = whyOutdated(run);
  if (reason) throw new InputError(reason);
}

/** For a new run that plays on from this one's games, to which its gate does not matter. */
export function checkPlayable(run: Run): void {
  const reason = changeOfPlay(run);
  if (reason) throw new InputError(reason);
}

/** Why this process can't work on a run that another may have started; null if it can. */
export function obstacleTo(run: Run, env: Environment): string | null {
  try {
    kindOf(run).check?.(run.spec);
    checkModels(run.spec, env);
    return null;
  } catch (error) {
    if (errorCode(error) !== "bad_input") throw error;
    return (error as Error).message;
  }
}
