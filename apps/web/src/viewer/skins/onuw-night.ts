import type { Seat } from "@ceteris/engine";
import { eventsOf } from "@ceteris/engine/transcript";
import type { GameView } from "../game-view";

type Cards = Record<string, string>;

/** The night as far as an observer knows it. */
interface Night {
  /** The seats, and then the centre. */
  places: string[];
  dealt: Cards;
  swaps: { seat: Seat; places: [string, string] }[];
  dawn: Cards;
}

export function campOf(role: string): string {
  if (role === "tanner") return role;
  return role === "werewolf" || role === "minion" ? "wolves" : "village";
}

export function nightIn({ seats, events }: Pick<GameView, "seats" | "events">): Night {
  const night: Night = { places: seats.map(({ seat }) => seat), dealt: {}, swaps: [], dawn: {} };
  for (const { kind, data } of eventsOf(events, "told")) {
    const [seat, cards] = [data.seat as Seat, data.cards as Cards];
    if (kind === "centre") night.places.push(...(data.places as string[]));
    else if (kind === "deal") Object.assign(night.dealt, cards);
    else if (kind === "role") night.dealt[seat] = String(data.role);
    else if (kind === "company") for (const one of data.seats as Seat[]) night.dealt[one] = String(data.role);
    else if (kind === "swap") night.swaps.push({ seat, places: data.places as [string, string] });
    else if (kind === "cards" || kind === "end") Object.assign(night.dawn, cards);
    else if (kind === "saw") {
      // The robber sees the card that the victim was dealt, and the insomniac looks after every swap.
      const victim = night.swaps.find((swap) => swap.seat === seat)?.places[1];
      if (victim) night.dealt[victim] = cards[seat] as string;
      else Object.assign(seat in cards ? night.dawn : night.dealt, cards);
    }
  }
  return night;
}

/** Where the card dealt to `place` lay at first, and after each swap. */
export function pathOf({ swaps }: Night, place: string): string[] {
  const path = [place];
  for (const {
    places: [a, b],
  } of swaps) {
    const at = path.at(-1) as string;
    path.push({ [a]: b, [b]: a }[at] ?? at);
  }
  return path;
}
