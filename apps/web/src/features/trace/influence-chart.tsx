import type { TraceDetail } from "@ceteris/features/trace";
import type { ReactNode } from "react";
import { ChartFrame, HeatMap, swatch } from "../../charts";
import { difference } from "../../format";
import { useUrlState } from "../../navigation/url-state";
import { Segments } from "../../ui";

const SHIFTS = {
  truth: {
    title: "Towards the truth",
    of: "suspicion of the hidden players",
    up: "Towards the truth",
    down: "Away from it",
    sign: 1,
  },
  suspicion: {
    title: "Suspicion of the speaker",
    of: "suspicion of the speaker",
    up: "Less suspicious",
    down: "More suspicious",
    sign: -1,
  },
} as const;

/** Speakers down the side and listeners along the top. */
export function InfluenceChart({ detail: { seats, influences, messages } }: { detail: TraceDetail }): ReactNode {
  const url = useUrlState();
  const shown =
    url.text("shift") === "suspicion" || influences.every(({ truth }) => truth === null) ? "suspicion" : "truth";
  const { of, up, down, sign } = SHIFTS[shown];
  const inOrder = (side: "speaker" | "listener"): string[] =>
    seats.flatMap(({ seat }) => (influences.some((pair) => pair[side] === seat) ? seat : []));
  const [speakers, listeners] = [inOrder("speaker"), inOrder("listener")];
  const largest = Math.max(0.1, ...influences.map((pair) => Math.abs(pair[shown] ?? 0)));
  const points = (shift: number | null): string => difference(shift, "share").replace(" pp", "");
  const rows = speakers.map((seat) => ({
    name: messages.some(({ speaker, speakerHidden }) => speaker === seat && speakerHidden) ? `${seat}*` : seat,
    cells: listeners
      .map((listener) => influences.find((pair) => pair.speaker === seat && pair.listener === listener))
      .map((pair) => pair && { text: points(pair[shown]), lean: (sign * (pair[shown] ?? 0)) / largest }),
  }));
  const summary = influences.map((pair) => `${pair.speaker} moved ${pair.listener} by ${points(pair[shown])}`);
  return (
    <ChartFrame
      title="Who moved whom"
      hint={`How far each row's messages moved each column's ${of}, in percentage points, summed over the messages.`}
      controls={
        <Segments
          value={shown}
          options={Object.entries(SHIFTS).map(([shift, { title }]) => [shift, title])}
          onChange={(shift) => url.set({ shift }, "replace")}
        />
      }
      legend={[
        [up, swatch("var(--blue)", 0.5)],
        [down, swatch("var(--orange)", 0.5)],
      ]}
      notes={["* is a hidden player. Their own answers are no beliefs, so they have no column."]}
      rows={() => influences.map((pair) => ({ ...pair }))}
    >
      {(width) => <HeatMap width={width} summary={summary.join(", ")} columns={listeners} rows={rows} />}
    </ChartFrame>
  );
}
