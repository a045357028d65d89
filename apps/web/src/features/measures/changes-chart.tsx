import type { Manipulation, MeasureChange } from "@ceteris/experiment";
import type { ReactNode } from "react";
import { IntervalChart, type IntervalPlot, type IntervalRow, KEYS } from "../../charts";
import { axisTick, change, figure } from "../../format";
import { useNouns } from "../../runs";
import { boundCells } from "../../saving/csv";

const UNITS: Record<MeasureChange["measure"], string> = {
  frequency: "log count; higher is plainer",
  mattr: "share of distinct words",
  mtld: "words",
  sentenceLength: "words",
  words: "words in an utterance",
  hedges: "for each 100 words",
  boosters: "for each 100 words",
};

/** One measure, with a row for each arm. */
function plotOf(arms: readonly Manipulation[], index: number, cluster: string): IntervalPlot {
  const rows = arms.map(({ arm, expects, measures }): IntervalRow => {
    const { measure, label, estimate, ci, original, delivered, games, note } = measures[index] as MeasureChange;
    const numbers = estimate === null ? "not measured" : change(estimate, ci);
    const levels = estimate === null ? "" : `From ${figure(original)} to ${figure(delivered)} in ${games} ${cluster}s.`;
    const description = `${arm}, ${label}: ${numbers}. ${levels} ${note ?? ""}`;
    const mark = expects?.measure === measure ? "diamond" : "filled";
    return { name: arm, group: `${label} (${UNITS[measure]})`, estimate, ci, mark, cells: [numbers], description };
  });
  return { rows, tick: (value) => axisTick(value, "points") };
}

export function MeasureChangesChart({ arms }: { arms: readonly Manipulation[] }): ReactNode {
  const { cluster } = useNouns();
  // A measure that no arm has, such as one for English in a scene in Spanish, gets a note and no plot.
  const taken = (arms[0]?.measures ?? []).flatMap((_, index) =>
    arms.some(({ measures }) => measures[index]?.estimate !== null) ? index : [],
  );
  return (
    <IntervalChart
      plots={taken.map((index) => plotOf(arms, index, cluster))}
      title="What the arms did to the words"
      hint={`Delivered minus original, with 95% intervals over ${cluster}s, uncorrected. MATTR and MTLD compare texts cut to one length.`}
      legend={[
        ["The measure that the arm should move", KEYS.diamond],
        ["Other measures", KEYS.filled],
      ]}
      notes={arms.flatMap(({ notes }) => notes)}
      rows={() =>
        arms.flatMap(({ arm, measures }) =>
          measures.map(({ ci, label: _, ...shift }) => ({ arm, ...shift, ...boundCells("ci", ci) })),
        )
      }
    />
  );
}
