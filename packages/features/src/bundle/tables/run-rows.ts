import { isDeepStrictEqual } from "node:util";
import { playFields } from "@ceteris/experiment";
import { type Locate, parseInput, refuse } from "@ceteris/input";
import { kindOf, ownName, type Row, type RunKind } from "@ceteris/runner";
import { type RunSpec, runStatusSchema, storedSpec, versionsSchema, withItems } from "@ceteris/store";
import { nameSchema } from "@ceteris/wording";
import { z } from "zod";

const UNFINISHED = "It was unfinished when it was exported.";

const look = z.object({
  at: z.string(),
  cause: z.string(),
  size: z.int().optional(),
  games: z.int().nullable(),
  replays: z.int(),
});
const runSchema = z.object({
  name: z.string(),
  kind: z.string(),
  status: runStatusSchema,
  versions: versionsSchema,
  looks: z.array(look),
  models_served: z.array(z.object({ model: z.string(), servedBy: z.string(), calls: z.int() })),
});
/** What the queue, the limiter and the budget read from a run of any kind. */
const commonSchema = z.object({
  games: z.int().min(0).optional(),
  seed: z.int(),
  concurrency: playFields.concurrency.unwrap(),
  budgetUsd: playFields.budgetUsd.unwrap(),
  prices: playFields.prices.unwrap(),
  models: z.record(z.string(), z.unknown()),
});

function checkSpec({ readSpec }: RunKind, stored: RunSpec, locate: Locate): RunSpec {
  try {
    const spec = readSpec?.(stored) ?? stored;
    parseInput(commonSchema, spec);
    return spec;
  } catch (error) {
    return refuse(locate, ["spec"], (error as Error).message);
  }
}

/**
 * Checks a bundle's first run, or with `parentId` one that was made from it. A setting that came after the run was
 * stored is given its default.
 */
export function checkRun(row: Row, items: unknown[], parentId: string | null, locate: Locate): Row {
  const run = parseInput(runSchema, row, locate);
  const kind = kindOf(run);
  const isFirst = parentId === null;
  if (isFirst && kind.needsParent)
    refuse(locate, ["kind"], `a ${kind.noun} can only be imported with the run that it was made from.`);
  const spec = storedSpec(checkSpec(kind, withItems(row.spec as RunSpec, items), locate)) as RunSpec;
  const name = ownName(run.name);
  if (isFirst) parseInput(nameSchema, name, locate, ["name"]);
  // Only a run with no parent may go without its kind before its name, as a study does.
  const expected = { parent_id: parentId, name: isFirst && run.name === name ? name : `${kind.name}:${name}` };
  for (const [column, value] of Object.entries(expected)) {
    if (row[column] !== value) refuse(locate, [column], `it must be ${JSON.stringify(value)}.`);
  }
  if (isFirst && !isDeepStrictEqual(kind.renamed?.(spec, name) ?? spec, spec))
    refuse(locate, ["name"], "its spec has another.");
  // Before format 3, a look held its run's size as its games.
  const looks = run.looks.map((each) =>
    each.size === undefined
      ? { ...each, size: each.games, games: each.cause === "extended" && run.kind === "study" ? each.games : null }
      : each,
  );
  return isDeepStrictEqual([spec, looks], [row.spec, row.looks]) ? row : { ...row, spec, looks };
}

/** A bundle's runs as they are to be stored, the first under `newName`. Nothing may start spending by being imported. */
export function onArrival(runs: readonly Row[], newName?: string): Row[] {
  const first = runs[0] as Row & { name: string };
  const name = newName ?? ownName(first.name);
  return runs.map((run) => ({
    ...run,
    ...(run.status === "running" && { status: "paused", reason: UNFINISHED }),
    ...(run === first && { name: first.name.replace(/[^:]*$/, name) }),
    spec: kindOf(run as { kind: string }).renamed?.(run.spec as RunSpec, name) ?? run.spec,
  }));
}
