import { NotFoundError, quote } from "@ceteris/input";
import { type Page, type Paging, pageOf, windowOf } from "@ceteris/runner";
import type { Database } from "@ceteris/store";
import { z } from "zod";
import { findEntry } from "../entries";
import { trainingNamed } from "../folders";
import { collectedTurnSchema } from "./collect";
import { collectionOf } from "./collection";
import { drawnSchema } from "./outcome";

export const turnDetailSchema = collectedTurnSchema.extend({
  game: z.string(),
  drawn: drawnSchema.nullable().describe("Null until the refiner has been run on it."),
});
export type TurnDetail = z.output<typeof turnDetailSchema>;

/** A refiner's held-out turns, or those that it trains on. There are none until all are collected. */
export async function turnsOf(
  database: Database,
  name: string,
  heldOut: boolean,
  paging: Paging,
): Promise<Page<TurnDetail>> {
  const { id, spec } = await trainingNamed(database, name);
  if (spec.recipe.method !== "refiner") throw new NotFoundError(`${quote(name)} does not train a refiner.`);
  const games = (await collectionOf(database, spec.recipe)) ?? [];
  const all = games.flatMap((game) => game.turns.map((turn) => ({ game, turn })));
  const chosen = [...all.entries()].filter(([, { game }]) => game.heldOut === heldOut);
  const { skip, take } = windowOf(paging);
  const items = chosen.slice(skip, skip + take).map(async ([number, { game, turn }]) => {
    return { game: game.name, ...turn, drawn: await findEntry(database, id, "candidates", number) };
  });
  return pageOf(await Promise.all(items), chosen.length, paging);
}
