import type { EditedAndControl } from "@ceteris/features/what-if";
import type { ReactNode } from "react";
import { BAR_KEYS, Bars, ChartFrame, Plot, ticksOver } from "../../charts";
import { axisTick, level, type Scale } from "../../format";

interface Props {
  title: string;
  hint: string;
  scale: Scale;
  seats: readonly (EditedAndControl & { seat: string; role: string })[];
}

export function SeatsChart({ title, hint, scale, seats }: Props): ReactNode {
  // Recharts copies a datum's keys to its bar, where a player's `role` would become an ARIA role.
  const bars = seats.flatMap(({ seat, control, edited }) =>
    control === null && edited === null ? [] : [{ seat, control, edited }],
  );
  const values = bars.flatMap(({ control, edited }) => [control ?? 0, edited ?? 0]);
  const axis = scale !== "share" && {
    ticks: ticksOver(values, 5, scale === "count"),
    tick: (value: number) => axisTick(value, scale).replace("+", ""),
  };
  return (
    <ChartFrame
      title={title}
      hint={hint}
      legend={[
        ["Control", BAR_KEYS.hollow],
        ["Edited", BAR_KEYS.filled],
      ]}
      notes={["One situation, and not a general effect."]}
      rows={() => seats.map((seat) => ({ ...seat }))}
    >
      {(width) => (
        <Plot
          width={width}
          data={bars}
          x={{ dataKey: "seat", interval: 0 }}
          {...axis}
          value={(value) => level(value, scale)}
        >
          <Bars dataKey="control" name="Control" hollow />
          <Bars dataKey="edited" name="Edited" />
        </Plot>
      )}
    </ChartFrame>
  );
}
