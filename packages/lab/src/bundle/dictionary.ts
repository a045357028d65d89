import { BUNDLED_TABLES, type BundledTable, isNullable, ownName, typeOf } from "@ceteris/store";
import type { Run } from "@ceteris/store/tables";
import { measuredIn, type StudySpec } from "@ceteris/study";
import { pathsOf } from "./layout";
import { FORMAT_VERSION, MANIFEST_FIELDS } from "./manifest";
import { LABELS } from "./sheets";

const OUTCOME_COLUMNS = {
  game: "The game's number.",
  unit: "The unit's name within that game: its round and its speaker.",
  arm: "The arm, or control.",
  replicate: "Which of the arm's replays of this unit.",
  model: "The players' model, or in a study that compares models the listeners'.",
  role: "The speaker's role.",
  camp: "The speaker's side.",
  day: "The round that was replayed.",
  fallbacks: "Utterances of the forked turn for which no rewrite passed the gate.",
};

function list(header: string[], rows: string[][]): string {
  const named = rows.map(([name, ...rest]) => [`\`${name}\``, ...rest]);
  return [header, header.map(() => "---"), ...named].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function sectionOf(table: BundledTable): string {
  const columns = Object.entries(table.columns).map(([name, column]) => [
    name,
    `${typeOf(column)}${isNullable(column) ? " or null" : ""}`,
    column[1],
  ]);
  const files = pathsOf(table).map((path) => `\`${path}\``);
  return `### ${table.name}\n\n${table.meaning} In ${files.join(", ")}.\n\n${list(["Column", "Type", "Meaning"], columns)}`;
}

function studySections(spec: StudySpec): string {
  const outcomes = measuredIn(spec).map((outcome) => [outcome.name, outcome.meaning]);
  return `## \`study.yaml\`

The study with every default filled in. \`ceteris run study.yaml\` resumes it, or elsewhere runs it anew.

## \`result.json\`

What \`ceteris run --json\` prints: status, counts, spend, looks, the control's means and the effects. While the effects
of an unfinished study are hidden, \`hidden\` is true and there are none.

## \`outcomes.csv\`

One row for each finished replay of the study, what-ifs left out. \`ceteris analyze outcomes.csv --spec study.yaml\` gives
the study's effects from it. An empty cell is an outcome with nothing to compute it from.

${list(["Column", "Meaning"], [...Object.entries(OUTCOME_COLUMNS), ...outcomes])}

## \`effects.csv\`

The effects of \`result.json\`, with the columns of the table \`effects\` but for \`run_id\`, and \`simulated\`, which is 1 if
any of the study's models is simulated.

`;
}

/** What every file and column of a bundle holds, in Markdown. */
export function dictionaryOf(run: Run): string {
  return `# Data dictionary of the ${run.kind} \`${ownName(run)}\`

A Ceteris bundle, format ${FORMAT_VERSION}. \`ceteris import FOLDER\` restores it.${run.simulated ? " **It is simulated, and says nothing about any language model.**" : ""}
This file is \`dictionary.md\`.

## \`manifest.json\`

It is written last: a folder without it is not a whole bundle.

${list(["Field", "Meaning"], MANIFEST_FIELDS)}

${run.kind === "study" ? studySections(run.spec) : ""}## Tables

JSONL is exact, and is what \`ceteris import\` reads. Parquet has the same rows, with lists, objects and other JSON as JSON text. So has
CSV, where a boolean is 1 or 0, null is an empty cell, and text that starts like a formula has an apostrophe put before it.
Each CSV table starts with these columns, as far as they apply:

${list(["Column", "Meaning"], Object.entries(LABELS))}

To recover a prompt, take each message in \`calls.prompt\`, and join the \`passages.text\` of its \`parts\` in order with
a line feed between them. In these two tables a NUL, a U+FFFF or half a surrogate pair is written as U+FFFF and four hex digits.

${BUNDLED_TABLES.map(sectionOf).join("\n\n")}
`;
}
