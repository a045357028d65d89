import type { TraceDetail } from "@ceteris/features/trace";
import type { ReactNode } from "react";
import { BAR_KEYS, Bars, ChartFrame, Plot, ticksOver } from "../../charts";
import { axisTick, difference } from "../../format";

/** In pixels, so that every message keeps its label. */
const MESSAGE_WIDTH = 26;
const AXES_WIDTH = 70;

export function RewardChart({ detail: { messages } }: { detail: TraceDetail }): ReactNode {
  const bars = messages.map(({ speaker, speakerHidden, reward, ownPart }) => ({
    speaker: `${speaker}${speakerHidden ? "*" : ""}`,
    reward,
    ownPart,
  }));
  const ticks = ticksOver(bars.flatMap(({ reward, ownPart }) => [reward ?? 0, ownPart ?? 0]));
  return (
    <ChartFrame
      title="Speaking reward"
      hint="For each message in turn: the listeners' shifts towards the truth, summed, in percentage points. It is negated for a hidden speaker (*)."
      leastWidth={AXES_WIDTH + MESSAGE_WIDTH * bars.length}
      legend={[
        ["Listeners", BAR_KEYS.filled],
        ["The speaker's own part", BAR_KEYS.hollow],
      ]}
      notes={["One game, and one answer to each survey: a small shift may be noise."]}
    >
      {(width) => (
        <Plot
          width={width}
          data={bars}
          x={{ dataKey: "speaker", interval: 0 }}
          ticks={ticks}
          tick={(value) => axisTick(value, "share")}
          value={(value) => difference(value, "share")}
        >
          <Bars dataKey="reward" name="Listeners" />
          <Bars dataKey="ownPart" name="Own part" hollow />
        </Plot>
      )}
    </ChartFrame>
  );
}
