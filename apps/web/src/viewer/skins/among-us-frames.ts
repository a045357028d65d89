import type { Seat } from "@ceteris/engine";
import { eventsOf } from "@ceteris/engine/transcript";
import type { GameView } from "../game-view";

interface Place {
  seat: Seat;
  room: string;
  /** Set for a player who is between `room` and this one. */
  to?: string | null;
  /** The rest is known only to the researcher. */
  doing?: string;
  tasks?: string[];
}

/** The ship on one tick, as far as the observer could see it. */
export interface Frame {
  tick: number;
  round: number;
  places: Place[];
  bodies: { seat: Seat; room: string }[];
}

/** The researcher's frames are the whole ship. A seat's are the rooms that it stood idle in. */
export function framesOf({ observer, events }: GameView): Frame[] {
  return eventsOf(events, "told").flatMap(({ kind, round, data }): Frame[] => {
    if (kind !== (observer ? "sees" : "ship")) return [];
    const tick = data.tick as number;
    if (!observer) {
      const places = Object.entries(data.players as object).map(([seat, player]) => ({ seat, ...player }));
      return [{ tick, round, places, bodies: data.bodies as Frame["bodies"] }];
    }
    const here = (seats: unknown): Place[] => (seats as Seat[]).map((seat) => ({ seat, room: data.room as string }));
    return [{ tick, round, places: here([observer, ...(data.present as Seat[])]), bodies: here(data.bodies) }];
  });
}

/** Each unbroken run of a seat's known rooms. A meeting breaks it, and so does a frame in which the seat is not seen. */
export function pathsOf(frames: readonly Frame[], seat: Seat): { tick: number; room: string }[][] {
  const paths: ReturnType<typeof pathsOf> = [[]];
  for (const [index, { tick, round, places }] of frames.entries()) {
    const place = places.find((one) => one.seat === seat);
    if (!place || frames[index - 1]?.round !== round) paths.push([]);
    if (place && !place.to) paths.at(-1)?.push({ tick, room: place.room });
  }
  return paths.filter((path) => path.length > 0);
}
