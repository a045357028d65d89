import { isDeepStrictEqual } from "node:util";
import { InputError } from "@ceteris/input";
import { modelOf } from "@ceteris/models";
import { isObject } from "../items/item";
import { pluginParts } from "../plugins/registry";
import { lenderOf } from "./baseline";
import { modelsIn } from "./cast";
import { nounsOf } from "./nouns";
import { withStoredParaphrases } from "./paraphrase";
import type { StudyInput, StudySpec } from "./spec";

const AMENDABLE = ["games", "budgetUsd", "concurrency"];
const NAMES_MODEL = /^(models\.(player|rewriter|judge|(seats|roles)\..+)|scene\.agents\..+\.model)$/;

/** Says whether a setting may differ from the value that is stored. */
type Freedom = (path: string, stored: unknown) => boolean;

function firstDifference(before: unknown, after: unknown, path: string, isFree: Freedom): string | undefined {
  if (AMENDABLE.includes(path) || isFree(path, before) || isDeepStrictEqual(before, after)) return undefined;
  if (path === "scene.items" && Array.isArray(before) && Array.isArray(after)) {
    if (before.length !== after.length)
      return `its items have changed: there were ${before.length}, and now there are ${after.length}`;
    return `its items have changed, first at item ${1 + before.findIndex((item, index) => !isDeepStrictEqual(item, after[index]))}`;
  }
  if (path === "recorded.items" && Array.isArray(before) && Array.isArray(after)) {
    const changed = before.findIndex((item, index) => !isDeepStrictEqual(item, after[index]));
    return changed < 0 ? undefined : `its game ${changed + 1} is not that of the collection here`;
  }
  if (path === "scene.tools") return "its tools have changed";
  if (!isObject(before) || !isObject(after))
    return `${path} was ${JSON.stringify(before) ?? "unset"} and is now ${JSON.stringify(after) ?? "unset"}`;
  const keys = Object.keys({ ...before, ...after });
  return keys
    .map((key) => firstDifference(before[key], after[key], path ? `${path}.${key}` : key, isFree))
    .find(Boolean);
}

/**
 * A study as it is written, with what its stored namesake has where it says nothing. So a default that has changed since
 * is no difference, and leaving a setting out neither adds games nor lifts the budget.
 */
export function withKeptDefaults(written: StudyInput, stored: StudySpec): StudyInput {
  // A scene or a collection plays all that it holds, unless it says how many.
  const playsAll = Boolean(stored.scene || stored.recorded);
  return {
    ...written,
    ...withStoredParaphrases(written, stored),
    positiveControl: written.positiveControl ?? (written.scene ? undefined : stored.positiveControl),
    paraphrase: written.paraphrase ?? stored.paraphrase,
    games: written.games ?? (playsAll ? undefined : stored.games),
    budgetUsd: written.budgetUsd === undefined ? stored.budgetUsd : written.budgetUsd,
  };
}

/** What no stored call has used has shaped no result. Borrowed games were played by the lender's calls. */
function freedomOf(spec: StudySpec, called: readonly string[] | undefined): Freedom {
  if (!called) return () => false;
  const { player, seats, roles } = spec.models;
  const used = [...called, ...modelsIn(lenderOf(spec) ? [player, seats, roles] : []).map(({ model }) => model)];
  return (path, stored) => {
    const [part, key] = [path.split(".", 1)[0], path.slice(path.indexOf(".") + 1)];
    if (path === "temperature" || path === "maxTokens") return used.length === 0;
    if (part === "entries" && key !== path) return !used.some((name) => key === name || key.startsWith(`${name}.`));
    if (part === "prices" && key !== path) return !used.some((name) => key.startsWith(modelOf(name, spec)));
    return NAMES_MODEL.test(path) && typeof stored === "string" && !used.includes(stored);
  };
}

function withEntriesByName({ entries = [], ...rest }: StudySpec): object {
  return { ...rest, entries: Object.fromEntries(entries.map((entry) => [entry.as, entry])) };
}

/**
 * A study can gain games but not arms: replays made at different times could pose as an effect. `called` names the
 * models that have answered, and is given only where no call is in flight.
 */
export function checkAmendment(before: StudySpec, given: StudySpec, called?: readonly string[]): void {
  // A stored study has been through JSON, which has no undefined and no -0.
  const after: StudySpec = JSON.parse(JSON.stringify(given));
  const now = pluginParts(after);
  const edited = pluginParts(before).find((part) =>
    now.some(({ name, plugin }) => name === part.name && plugin !== part.plugin),
  );
  const recoded = edited && `the plugin that defines ${edited.name} had the SHA-256 ${edited.plugin}, and has changed`;
  const fewer =
    after.games < before.games
      ? `${before.scene ? "the number of items" : "games"} was ${before.games} and is now ${after.games}`
      : undefined;
  const differs = firstDifference(withEntriesByName(before), withEntriesByName(after), "", freedomOf(before, called));
  const change = recoded ?? differs ?? fewer;
  if (!change) return;
  throw new InputError(
    `A study named "${before.name}" exists with other settings: ${change}. A study can only gain ${nounsOf(before).item}s, or change its budget or concurrency. While paused, it can also change a model that has not answered. Give this one another name.`,
  );
}
