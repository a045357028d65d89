import { isDeepStrictEqual } from "node:util";
import { nounsOf, type StudySpec } from "@ceteris/experiment";
import { pricesWith } from "@ceteris/features/validation";
import { InputError, nowhere, quote, refuse } from "@ceteris/input";
import {
  budgetUnder,
  type Context,
  callsUnder,
  nameFrom,
  type PlannedFollowUp,
  planFollowUp,
  versionsOf,
} from "@ceteris/runner";
import { listGames, loadGame, type Run } from "@ceteris/store";
import { isEnglish } from "@ceteris/wording";
import { buildItems } from "./items";
import { type CorruptionSpec, perform } from "./perform";
import type { CorruptionSettings } from "./settings";

/** These hold more utterances than a test can use, and a long study need not be read whole. */
const MOST_GAMES = 60;
const MOST_ITEMS = 1000;

/** The same settings on the same games resume a test. */
export async function planCorruption(
  context: Context,
  study: Run<StudySpec>,
  settings: CorruptionSettings,
): Promise<PlannedFollowUp<CorruptionSpec>> {
  const { database } = context;
  const { seed, models } = study.spec;
  const { gate = study.spec.gate, judge = models.judge, items } = settings;
  if (gate === "rules" && settings.judge !== undefined)
    refuse(nowhere, ["judge"], "the rules alone ask no judge. Choose the standard or the strict gate.");

  const language = study.spec.scene?.language;
  if (language && !isEnglish(language))
    throw new InputError(
      `${quote(study.name)} is in ${language}, and the test breaks its texts by English patterns. Have raters check a sample of its rewrites.`,
    );

  const listed = await listGames(database, study.id, 1, study.spec.scene ? MOST_ITEMS : MOST_GAMES);
  const finished = listed.filter(({ status }) => status === "done");
  const games = [];
  for (const { number, gameId } of finished) games.push({ number, transcript: await loadGame(database, gameId) });
  const built = buildItems(study.spec, games, items);
  if (built.length === 0)
    throw new InputError(
      `${quote(study.name)} has no finished ${nounsOf(study.spec).item} with any talk in English yet, so there is nothing to corrupt.`,
    );

  const usual: CorruptionSpec = {
    seed,
    ...budgetUnder(study, settings.budgetUsd),
    gate,
    items,
    ...callsUnder(study, gate === "rules" ? {} : { judge }),
  };
  const spec = { ...usual, prices: pricesWith(usual, settings.price) };
  const kind = "corruption";
  // A test keeps the prices that it began with, so one at another price is another test.
  const priced = isDeepStrictEqual(spec.prices, usual.prices) ? [] : [settings.price];
  const name = nameFrom(kind, [study.id, gate, spec.models, items, built, versionsOf({ kind, spec }), ...priced]);
  const tasks = built.map((input, index) => ({ name: `item ${index + 1}`, input }));
  return planFollowUp(context, study, { kind, name, spec, tasks }, perform);
}
