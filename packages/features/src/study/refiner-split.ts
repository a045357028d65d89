import { formatDifference } from "@ceteris/engine/differences";
import { formatInterval, measuredIn, nounsOf, refinerPairs, type StudySpec } from "@ceteris/experiment";
import type { Database, Run } from "@ceteris/store";
import { type Part, splitsOf } from "./refiner-contrasts";
import type { Table } from "./report/document";
import { visibleResultsOf } from "./views/results";
import { checksOf } from "./views/study";

const UNITS = { share: " (percentage points)", points: " (points)", count: "" };

/** One table for each refiner that the study has with and without the gate. The page and the report both show these. */
export async function splitTables(database: Database, run: Run<StudySpec>): Promise<Table[]> {
  const { spec } = run;
  const pairs = refinerPairs(spec.arms);
  if (pairs.length === 0) return [];
  const { effects } = await (await visibleResultsOf(database, run)).analyze();
  const splits = splitsOf(spec, effects);
  const checks = await checksOf(database, run);
  return pairs.map(({ gated, ungated }) => {
    const { rewrites = 0, fallbacks = 0 } = checks.find(({ arm }) => arm === gated) ?? {};
    const rows = measuredIn(spec).flatMap((outcome) => {
      const shown = (value: number): string => formatDifference(value, outcome);
      const cell = ({ estimate, ci }: Part): string =>
        estimate === null ? "–" : `${shown(estimate)}${ci ? ` ${formatInterval(ci, shown)}` : ""}`;
      return splits
        .filter((split) => split.ungated === ungated && split.outcome === outcome.name)
        .map(({ model, total, wording, content }) => [
          `${outcome.label}${UNITS[outcome.scale]}${model ? `, ${model}` : ""}`,
          ...[total, wording, content].map(cell),
        ]);
    });
    const caption = [
      `The whole effect is ${ungated} − control, wording is ${gated} − control, and content is ${ungated} − ${gated}, each with its 95% interval where there are six ${nounsOf(spec).cluster}s.`,
      `The gate let through ${rewrites - fallbacks} of the ${rewrites} utterances of ${gated}.`,
      "The rest were heard as first spoken, so whatever their new wording would have done counts as content.",
      "The parts add up to the whole only when every unit has finished in both arms.",
    ].join(" ");
    return { type: "table", caption, header: ["Outcome", "Whole effect", "Wording", "Content"], rows, labels: 1 };
  });
}
