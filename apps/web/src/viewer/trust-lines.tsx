import type { Seat } from "@ceteris/engine";
import type { ReactNode } from "react";
import { Plot, SeatLine } from "../charts/plot";
import type { Skin } from "./skins/skin";
import { meanTrust, type Reading } from "./trust";

interface Props {
  readings: readonly Reading[];
  seats: readonly Seat[];
  /** Seats known to be of the hidden camp. */
  hidden: readonly Seat[];
  ticks: readonly number[];
  skin: Skin;
  width: number;
}

const DODGE = 16;

export function TrustLines({ readings, seats, hidden, ticks, skin, width }: Props): ReactNode {
  const [low, high] = [Math.min(...ticks), Math.max(...ticks)];
  const data = readings.map((reading) => ({
    when: skin.roundTitle(reading.round),
    ...Object.fromEntries(seats.map((seat) => [seat, meanTrust(reading, seat)])),
  }));

  /** Marks that would cover each other stand side by side, at their true heights. */
  function offset(reading: Reading, seat: Seat): number {
    const scored = seats.flatMap((other) =>
      meanTrust(reading, other) === null ? [] : [{ seat: other, score: meanTrust(reading, other) as number }],
    );
    const lanes: number[] = [];
    for (const mark of scored.sort((a, b) => a.score - b.score)) {
      const free = lanes.findIndex((last) => mark.score - last > (high - low) / 11);
      const lane = free < 0 ? lanes.length : free;
      if (mark.seat === seat) return Math.ceil(lane / 2) * (lane % 2 ? DODGE : -DODGE);
      lanes[lane] = mark.score;
    }
    return 0;
  }

  return (
    <Plot
      width={width}
      data={data}
      x={{ dataKey: "when", tickMargin: 10, padding: { left: 50, right: 50 } }}
      ticks={ticks}
      tick={String}
      value={(score) => score.toFixed(1)}
    >
      {seats.map((seat) => (
        <SeatLine
          key={seat}
          seat={seat}
          hidden={hidden.includes(seat)}
          offset={(index) => offset(readings[index] as Reading, seat)}
        />
      ))}
    </Plot>
  );
}
