import type { TraceDetail } from "@ceteris/features/trace";
import type { ReactNode } from "react";
import { ChartFrame, HeatMap } from "../../charts";
import { counted, decimal } from "../../format";
import { useUrlState } from "../../navigation/url-state";
import type { CsvRow } from "../../saving/csv";
import { Select } from "../../ui";
import { skinOf } from "../../viewer";

/** One player's suspicion of each other player, from survey to survey. Lines would hide each other, since many are equal. */
export function BeliefsChart({ detail: { game, seats, moments, messages } }: { detail: TraceDetail }): ReactNode {
  const url = useUrlState();
  const hidden = moments[0]?.hidden ?? [];
  const holders = seats.flatMap(({ seat }) => (moments.some(({ suspicions }) => suspicions[seat]) ? seat : []));
  const holder =
    holders.find((seat) => seat === url.text("holder")) ?? holders.find((seat) => !hidden.includes(seat)) ?? "";
  const starred = (seat: string): string => (hidden.includes(seat) ? `${seat}*` : seat);
  const after = moments.map(({ position }) => messages.find((message) => message.position === position - 1)?.speaker);
  const targets = seats.flatMap(({ seat }) => {
    const cells = moments.map(({ suspicions }) => {
      const chance = suspicions[holder]?.[seat];
      return chance === undefined ? undefined : { text: decimal(100 * chance, 0), lean: -chance };
    });
    return cells.some(Boolean) ? { name: starred(seat), cells } : [];
  });
  // Only the surveys that the holder was still there for.
  const held = [...moments.keys()].filter((at) => targets.some(({ cells }) => cells[at]));
  const rows = (): CsvRow[] =>
    moments.flatMap(({ round, position, hidden, suspicions }) =>
      Object.entries(suspicions).flatMap(([holder, chances]) =>
        Object.entries(chances ?? {}).map(([target, suspicion]) => ({
          round,
          position,
          holder,
          holderHidden: hidden.includes(holder),
          target,
          targetHidden: hidden.includes(target),
          suspicion,
        })),
      ),
    );
  return (
    <ChartFrame
      title="Beliefs over the talk"
      hint={`${holder}'s chance in percent that each row's player is hidden, before the talk and after each column's speaker.`}
      controls={
        <div className="filters">
          <Select
            label="Held by"
            value={holder}
            options={holders.map((seat) => [seat, hidden.includes(seat) ? `${seat} (hidden)` : seat])}
            onChange={(seat) => url.set({ holder: seat }, "replace")}
          />
        </div>
      }
      notes={["* is a hidden player."]}
      rows={rows}
    >
      {(width) => (
        <HeatMap
          width={width}
          summary={`The suspicions of ${holder} at ${counted(held.length, "survey")}. The CSV file has each.`}
          columns={held.map((at) => after[at] ?? "Start")}
          groups={held.map((at) => skinOf(game).roundTitle(moments[at]?.round ?? 0))}
          rows={targets.map(({ name, cells }) => ({ name, cells: held.map((at) => cells[at]) }))}
        />
      )}
    </ChartFrame>
  );
}
