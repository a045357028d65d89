import type { Seat, SeatInfo } from "@ceteris/engine";
import type { ReactNode } from "react";

/** Who was behind each seat, on one line. */
export function PlayedBy({ seats, by }: { seats: readonly SeatInfo[]; by: Record<Seat, string> }): ReactNode {
  const parts = [...new Set(Object.values(by))].map((who) => {
    const own = seats.filter(({ seat }) => by[seat] === who).map(({ seat, name }) => name ?? seat);
    return `${who}: ${own.length === seats.length ? "every seat" : own.join(", ")}`;
  });
  return parts.length > 0 && <p className="hint words">Played by {parts.join(" · ")}</p>;
}
