import type { Database } from "@ceteris/store";
import { findEntry } from "@ceteris/store/training";
import { quote } from "@ceteris/study";
import type { CollectedTurn, Drawn } from "@ceteris/study/refiner";
import type { Page } from "../api/replies";
import { NotFoundError } from "../errors";
import { trainingNamed } from "../training/folders";
import { type Paging, pageOf, windowOf } from "../views/paging";
import { collectionOf } from "./collection";

export interface TurnDetail extends CollectedTurn {
  game: string;
  /** Null until the refiner has been run on it. */
  drawn: Drawn | null;
}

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
