import { type Agent, createAgent, type Player } from "@ceteris/agents";
import { begin, type Deal, JUDGE, type Seat, type SeatInfo } from "@ceteris/engine";
import type { Asker } from "@ceteris/models";
import type { Path } from "./issues";
import type { PlaySpec } from "./spec";

/** Who plays each seat. */
export type Cast = (seat: SeatInfo) => Player;

/** A seat's own model comes first, then its role's. */
export function castOf({ models, style }: PlaySpec): Cast {
  return ({ seat, role }) => ({ model: models.seats?.[seat] ?? models.roles?.[role] ?? models.player, style });
}

export function agentFor(spec: PlaySpec, deal: Deal, asker: Asker, cast: Cast = castOf(spec)): Agent {
  const { models, temperature, maxTokens } = spec;
  const players = new Map<Seat, Player>(begin(deal).transcript.seats.map((info) => [info.seat, cast(info)]));
  players.set(JUDGE, { model: models.judge ?? models.player, style: "direct" });
  const playerOf = (seat: Seat): Player => players.get(seat) as Player;
  return createAgent({ game: deal.game, options: deal.options, asker, playerOf, temperature, maxTokens });
}

/** Every model that a run's `models` names, with where it stands there. */
export function modelsIn(models: unknown, path: Path = []): { path: Path; model: string }[] {
  if (typeof models === "string") return [{ path, model: models }];
  return Object.entries(models ?? {}).flatMap(([key, inner]) =>
    modelsIn(inner, [...path, Array.isArray(models) ? Number(key) : key]),
  );
}
