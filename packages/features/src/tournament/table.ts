import type { Deal, SeatInfo } from "@ceteris/engine";
import { type Cast, dealOf } from "@ceteris/experiment";
import type { Entrant, LineUp, TournamentSpec } from "./spec";

/** All line-ups play one deal before the next, so more deals add games and change none. Both count from 1. */
export function placeOf({ lineUps }: TournamentSpec, number: number): { deal: number; lineUp: number } {
  return { deal: Math.ceil(number / lineUps.length), lineUp: ((number - 1) % lineUps.length) + 1 };
}

export function entrantAt(spec: TournamentSpec, number: number, { seat, camp }: SeatInfo): Entrant {
  const lineUp = spec.lineUps[placeOf(spec, number).lineUp - 1] as LineUp;
  return spec.entrants.find(({ name }) => name === (lineUp[seat] ?? lineUp[camp])) as Entrant;
}

/** How one of a tournament's games is dealt, and who plays it. */
export function tableOf(spec: TournamentSpec, number: number): { deal: Deal; cast: Cast } {
  return {
    deal: dealOf(spec, placeOf(spec, number).deal),
    cast(seat) {
      const { model, style, refiner } = entrantAt(spec, number, seat);
      return { model, style, refiner };
    },
  };
}
