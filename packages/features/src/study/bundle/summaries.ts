// The files that only a study's bundle has.
import {
  type Effect,
  type Estimated,
  factorColumn,
  factorsOf,
  type Moderation,
  measuredIn,
  SPEAKER_COLUMN,
  type StudySpec,
} from "@ceteris/experiment";
import { formatFile } from "@ceteris/input";
import type { SummaryFile } from "@ceteris/runner";
import { itemsIn, withItems } from "@ceteris/store";
import { stringify } from "yaml";
import { outcomesFileOf } from "../views/results";
import { resultOf } from "../views/study";

const ITEMS_FILE = "items.jsonl";

const OUTCOME_COLUMNS = {
  game: "The game's number. Games that share a scenario, or were played alike, are one cluster, and have that of the first.",
  unit: "The unit's name within that game: its round and its speaker. In a copy its own game's number comes first, as in g7-d1-P2.",
  arm: "The arm, or control.",
  replicate: "Which of the arm's replays of this unit.",
  model: "The players' model, or in a study that compares models the listeners'.",
  role: "The speaker's role.",
  camp: "The speaker's side.",
  day: "The round that was replayed.",
  fallbacks: "Utterances of the forked turn for which no rewrite passed the gate.",
};

/** The columns that say at which levels a replay ran. */
function levelColumns(spec: StudySpec): Record<string, string> {
  const factors = factorsOf(spec);
  const columns = factors.flatMap(({ name, levels, setsModels }) =>
    setsModels ? [] : [[factorColumn(name), `The level of ${name}. Its reference is ${levels[0]?.name}.`]],
  );
  const hasNames = factors.some(({ levels }) => levels.some(({ speakerName }) => speakerName));
  return { ...Object.fromEntries(columns), ...(hasNames && { [SPEAKER_COLUMN]: "The name that the speaker had." }) };
}

type Row = Estimated & Partial<Pick<Effect, "bootstrap"> & Pick<Moderation, "verdict" | "change">>;

const CELLS = {
  contrast: ({ contrast }) => contrast,
  outcome: ({ outcome }) => outcome,
  model: ({ model }) => model,
  factor: ({ factor }) => factor,
  level: ({ level }) => level,
  reference: ({ reference }) => reference,
  is_primary: ({ primary }) => primary,
  estimate: ({ estimate }) => estimate,
  ci_low: ({ ci }) => ci?.[0],
  ci_high: ({ ci }) => ci?.[1],
  bootstrap_low: ({ bootstrap }) => bootstrap?.[0],
  bootstrap_high: ({ bootstrap }) => bootstrap?.[1],
  p: ({ p }) => p,
  p_holm: ({ pHolm }) => pHolm,
  verdict: ({ verdict }) => verdict,
  change: ({ change }) => change,
  games: ({ games }) => games,
  units: ({ units }) => units,
} satisfies Record<string, (row: Row) => string | number | boolean | null | undefined>;

/** One list of a study's result, in all the columns but those that it `lacks`. */
function sheetOf(
  list: "effects" | "effectsByLevel" | "moderations",
  lacks: readonly (keyof typeof CELLS)[],
): SummaryFile<StudySpec>["text"] {
  const cells = Object.entries(CELLS).filter(([name]) => !lacks.includes(name as keyof typeof CELLS));
  return async ({ database }, run) =>
    formatFile(
      [...cells.map(([name]) => name), "simulated"],
      (await resultOf(database, run, null))[list].map((row) => [...cells.map(([, cell]) => cell(row)), run.simulated]),
    );
}

const OF_FACTORS: SummaryFile<StudySpec>[] = [
  {
    name: "effects_by_level.csv",
    meaning: "The `effectsByLevel` of `result.json`: each arm's effect and verdict at each level of each factor.",
    text: sheetOf("effectsByLevel", ["reference", "bootstrap_low", "bootstrap_high", "change"]),
  },
  {
    name: "moderations.csv",
    meaning: "The `moderations` of `result.json`: an arm's effect at `level`, minus its effect at `reference`.",
    text: sheetOf("moderations", ["is_primary", "bootstrap_low", "bootstrap_high"]),
  },
];

export function summariesOf(spec: StudySpec): SummaryFile<StudySpec>[] {
  const items = itemsIn(spec);
  const itemsFile = items && {
    name: ITEMS_FILE,
    meaning: "The study's items, one a line and in order. `study.yaml` names this file.",
    text: () => items.map((item) => `${JSON.stringify(item)}\n`).join(""),
  };
  return [
    {
      name: "study.yaml",
      meaning:
        "The study with every default filled in. `ceteris run study.yaml` resumes it, or elsewhere runs it anew.",
      text: (_, run) =>
        stringify(withItems(run.spec, ITEMS_FILE), {
          aliasDuplicateObjects: false,
          defaultStringType: "QUOTE_DOUBLE",
          defaultKeyType: "PLAIN",
          doubleQuotedAsJSON: true,
        }),
    },
    ...(itemsFile ? [itemsFile] : []),
    // For an unfinished study this records a look, which the files after it then show.
    {
      name: "outcomes.csv",
      meaning:
        "One row for each finished replay of the study, what-ifs left out. `ceteris analyze outcomes.csv --spec study.yaml` gives the study's effects from it. An empty cell is an outcome with nothing to compute it from.",
      columns: {
        ...OUTCOME_COLUMNS,
        ...levelColumns(spec),
        ...Object.fromEntries(measuredIn(spec).map(({ name, meaning }) => [name, meaning])),
      },
      text: outcomesFileOf,
    },
    {
      name: "result.json",
      meaning:
        "What `ceteris run --json` prints: status, counts, spend, looks, the control's means and the effects. While the effects of an unfinished study are hidden, `hidden` is true and there are none.",
      text: async ({ database }, run) => `${JSON.stringify(await resultOf(database, run, null), null, 2)}\n`,
    },
    {
      name: "effects.csv",
      meaning:
        "The effects of `result.json`, with the columns of the table `effects` but for `run_id`, and `simulated`, which is 1 if any of the study's models is simulated.",
      text: sheetOf("effects", ["factor", "level", "reference", "verdict", "change"]),
    },
    ...(factorsOf(spec).length > 0 ? OF_FACTORS : []),
  ];
}
