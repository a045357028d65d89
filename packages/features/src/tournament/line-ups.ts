import { begin, type Game, type Seat, type SeatInfo } from "@ceteris/engine";
import { LIMITS } from "@ceteris/experiment";
import { nowhere, quote, refuse, suggest } from "@ceteris/input";
import type { Entrant, LineUp } from "./spec";

/** A deal can leave a camp's cards in the centre, so the camps in play are taken from many. */
const SAMPLE_DEALS = 100;

export function tableFor(game: Game, options: unknown): { seats: Seat[]; sides: string[] } {
  const deals = Array.from({ length: SAMPLE_DEALS }, (_, index) => begin({ game, options, seed: `sides/${index}` }));
  const dealt = deals.flatMap(({ transcript }) => transcript.seats);
  const seats = [...new Set(dealt.map(({ seat }) => seat))];
  const camps = game.camps.filter((camp) => dealt.some((info) => info.camp === camp));
  return { seats, sides: camps.length > 1 ? camps : seats };
}

/** The side that a seat was dealt, whatever it holds at the end. */
export function sideOf(sides: readonly string[], { seat, camp }: SeatInfo): string {
  return sides.includes(seat) ? seat : camp;
}

function refuseSetting(entrants: readonly Entrant[], setting: "side" | "seats", design: string): void {
  const index = entrants.findIndex((entrant) => entrant[setting] !== undefined);
  if (index >= 0) refuse(nowhere, ["entrants", index, setting], `can only be set in a tournament by ${design}.`);
}

/** Every way to fill the sides, self-play too, so that any two entrants on a side meet the same opponents. */
export function lineUpsBySides(entrants: readonly Entrant[], sides: readonly string[]): LineUp[] {
  refuseSetting(entrants, "seats", "seats");
  for (const [index, { side }] of entrants.entries())
    if (side !== undefined && !sides.includes(side))
      refuse(nowhere, ["entrants", index, "side"], `there is no side ${quote(side)}. ${suggest(side, sides)}`);
  let lineUps: LineUp[] = [{}];
  for (const side of sides) {
    const fit = entrants.filter((entrant) => (entrant.side ?? side) === side);
    if (fit.length === 0) refuse(nowhere, ["entrants"], `nobody plays the side ${quote(side)}.`);
    lineUps = lineUps.flatMap((lineUp) => fit.map(({ name }) => ({ ...lineUp, [side]: name })));
    if (lineUps.length > LIMITS.games) refuse(nowhere, ["entrants"], "they make too many line-ups. Enter fewer.");
  }
  return lineUps;
}

function sharesOf(entrants: readonly Entrant[], seats: number): number[] {
  const open = entrants.filter((entrant) => entrant.seats === undefined);
  const left = seats - entrants.reduce((taken, entrant) => taken + (entrant.seats ?? 0), 0);
  if (left < open.length || (open.length === 0 && left > 0))
    refuse(nowhere, ["entrants"], `the table has ${seats} seats, and they would take ${seats - left + open.length}.`);
  return entrants.map(
    (entrant) => entrant.seats ?? Math.floor(left / open.length) + (open.indexOf(entrant) < left % open.length ? 1 : 0),
  );
}

/** The entrants sit spread round the table, which turns until each has had every seat, and so every role, as often. */
export function lineUpsBySeats(entrants: readonly Entrant[], seats: readonly Seat[]): LineUp[] {
  refuseSetting(entrants, "side", "sides");
  const shares = sharesOf(entrants, seats.length);
  const ring = entrants
    .flatMap(({ name }, index) => {
      const share = shares[index] as number;
      return Array.from({ length: share }, (_, place) => ({ name, at: place / share }));
    })
    .sort((a, b) => a.at - b.at)
    .map(({ name }) => name);
  const turned = (turn: number): string[] => [...ring.slice(turn), ...ring.slice(0, turn)];
  const period = seats.findIndex((_, turn) => turned(turn + 1).every((name, index) => name === ring[index])) + 1;
  return Array.from({ length: period }, (_, turn) =>
    Object.fromEntries(turned(turn).map((name, index) => [seats[index], name])),
  );
}
