import type { TraceDetail } from "@ceteris/lab/traces";
import type { ReactNode } from "react";
import { ChartFrame, swatch } from "../charts/chart-frame";
import { difference } from "../format/numbers";
import { useUrlState } from "../navigation/url-state";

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

const ROW = 30;
const NAME = 44;

/** Speakers down the side and listeners along the top. Each cell holds its number, so colour is never alone. */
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
  return (
    <ChartFrame
      title="Who moved whom"
      hint={`How far each row's messages moved each column's ${of}, in percentage points, summed over the messages.`}
      controls={
        <div className="segments">
          {(["truth", "suspicion"] as const).map((shift) => (
            <button
              key={shift}
              type="button"
              aria-pressed={shift === shown}
              onClick={() => url.set({ shift }, "replace")}
            >
              {SHIFTS[shift].title}
            </button>
          ))}
        </div>
      }
      legend={[
        [up, swatch("var(--blue)", 0.5)],
        [down, swatch("var(--orange)", 0.5)],
      ]}
      notes={["* is a hidden player. Their own answers are no beliefs, so they have no column."]}
      rows={() => influences.map((pair) => ({ ...pair }))}
    >
      {(width) => {
        const cell = (width - NAME) / listeners.length;
        const summary = influences.map((pair) => `${pair.speaker} moved ${pair.listener} by ${points(pair[shown])}`);
        return (
          <svg width={width} height={(speakers.length + 1) * ROW - 10} role="img" aria-label={summary.join(", ")}>
            {listeners.map((seat, column) => (
              <text key={seat} x={NAME + (column + 0.5) * cell} y={12} textAnchor="middle" fontWeight={600}>
                {seat}
              </text>
            ))}
            {speakers.map((seat, row) => (
              <text key={seat} y={(row + 1) * ROW + 8} fontWeight={600}>
                {seat}
                {messages.some(({ speaker, speakerHidden }) => speaker === seat && speakerHidden) && "*"}
              </text>
            ))}
            {influences.map(({ speaker, listener, [shown]: shift }) => (
              <g
                key={`${speaker} ${listener}`}
                transform={`translate(${NAME + listeners.indexOf(listener) * cell} ${(speakers.indexOf(speaker) + 1) * ROW - 10})`}
              >
                <rect
                  x={1}
                  width={cell - 2}
                  height={ROW - 2}
                  rx={3}
                  fill={sign * (shift ?? 0) < 0 ? "var(--orange)" : "var(--blue)"}
                  fillOpacity={0.04 + (0.46 * Math.abs(shift ?? 0)) / largest}
                />
                <text x={cell / 2} y={18} textAnchor="middle">
                  {points(shift)}
                </text>
              </g>
            ))}
          </svg>
        );
      }}
    </ChartFrame>
  );
}
