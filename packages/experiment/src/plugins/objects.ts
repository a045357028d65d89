// Arms and outcomes that a program puts in a study as objects. Together they are a plugin that has no file.

import { hash } from "node:crypto";
import { nowhere, parseInput, quote, refuse } from "@ceteris/input";
import { type ArmCode, loadArmCode } from "@ceteris/wording";
import type { z } from "zod";
import type { StudyInput } from "../design/spec";
import { armSchema, outcomeSchema, TAKEN_COLUMNS } from "./load";
import { PLUGINS } from "./registry";

/** Stored hashes rest on this text, so it must never change. */
const SAMPLE = "I think P3 is lying, and I'm sure that you know it. Why did you vote for P2?";

/** For each hash, the end of the last call that asked for it. */
const turns = new Map<string, Promise<unknown>>();

/** The members of a list that have one of these functions, by their places. */
function codeIn<Part>(study: object, field: string, functions: string[], schema: z.ZodType<Part>): Map<number, Part> {
  const list: unknown = Reflect.get(study, field);
  const members = [...(Array.isArray(list) ? list : []).entries()];
  return new Map(
    members
      .filter(([, member]) => functions.some((name) => member?.[name] !== undefined))
      .map(([index, member]) => [index, parseInput(schema, member, undefined, [field, index])]),
  );
}

/** A function's text doesn't show the values that it closes over, but what an edit writes mostly does. */
function sampleOf({ edit }: ArmCode): string {
  try {
    return String(edit?.(SAMPLE));
  } catch {
    return "";
  }
}

/**
 * Calls `work` with the study as it is stored: each object is described, with a hash in place of its functions. The code
 * is loaded while `work` lasts. Functions with one text may differ, so calls that have the same hash take turns.
 */
export async function withObjects<Result>(
  study: object,
  work: (described: StudyInput) => Promise<Result>,
): Promise<Result> {
  const arms = codeIn(Object(study), "arms", ["edit", "when"], armSchema);
  const outcomes = codeIn(Object(study), "outcomes", ["compute"], outcomeSchema);
  const given = study as StudyInput;
  if (arms.size + outcomes.size === 0) return work(given);

  const names = TAKEN_COLUMNS.map(({ name }) => name);
  for (const [at, { name }] of outcomes) {
    if (names.includes(name)) refuse(nowhere, ["outcomes", at], `the name ${quote(name)} is taken.`);
    names.push(name);
  }

  const parts = [...arms.values(), ...outcomes.values(), ...[...arms.values()].map(sampleOf)];
  const plugin = hash(
    "sha256",
    JSON.stringify(parts, (_, value) => (typeof value === "function" ? String(value) : value)),
  );
  const armsDescribed = new Map([...arms].map(([at, { when: _, edit: __, ...arm }]) => [at, { ...arm, plugin }]));
  const outcomesDescribed = new Map([...outcomes].map(([at, { compute: _, ...rest }]) => [at, { ...rest, plugin }]));
  const described = {
    ...given,
    ...(arms.size > 0 && { arms: given.arms.map((arm, at) => armsDescribed.get(at) ?? arm) }),
    ...(outcomes.size > 0 && { outcomes: given.outcomes?.map((outcome, at) => outcomesDescribed.get(at) ?? outcome) }),
  };

  const turn = Promise.allSettled([turns.get(plugin)]).then(() => {
    for (const arm of arms.values()) loadArmCode(plugin, arm.name, arm);
    PLUGINS.set(plugin, {
      arms: [...armsDescribed.values()],
      outcomes: [...outcomes.values()].map((outcome) => ({ ...outcome, plugin })),
    });
    return work(described).finally(() => PLUGINS.delete(plugin));
  });
  turns.set(
    plugin,
    Promise.allSettled([turn]).then(() => {}),
  );
  return turn;
}
