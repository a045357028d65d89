import { parse } from "node:path";
import { type BundledTable, kindOf, ownName, type SummaryFile } from "@ceteris/runner";
import type { Run, RunSpec } from "@ceteris/store";
import { pathsOf } from "./layout";
import { FORMAT_VERSION, MANIFEST_FIELDS } from "./manifest";
import { LABELS } from "./sheets";
import { isNullable, typeOf } from "./tables/row-shape";
import { bundledTables } from "./tables/tables";

function list(header: string[], rows: string[][]): string {
  const named = rows.map(([name, ...rest]) => [`\`${name}\``, ...rest]);
  return [header, header.map(() => "---"), ...named].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Gives the meaning of a table or a column, which is the usual one unless a scene has its own. */
type Meaning = (name: string, usual: string) => string;

function explained(file: string, columns: Record<string, string>, meaning: Meaning): string[][] {
  return Object.entries(columns).map(([name, usual]) => [name, meaning(`${file}.${name}`, usual)]);
}

function sectionOf(table: BundledTable, meaning: Meaning): string {
  const columns = Object.entries(table.columns).map(([name, column]) => [
    name,
    `${typeOf(column)}${isNullable(column) ? " or null" : ""}`,
    meaning(`${table.name}.${name}`, column[1]),
  ]);
  const files = pathsOf(table).map((path) => `\`${path}\``);
  return `### ${table.name}\n\n${meaning(table.name, table.meaning)} In ${files.join(", ")}.\n\n${list(["Column", "Type", "Meaning"], columns)}`;
}

function summarySection({ name, meaning: about, columns }: SummaryFile<RunSpec>, meaning: Meaning): string {
  const table = columns && list(["Column", "Meaning"], explained(parse(name).name, columns, meaning));
  return `## \`${name}\`\n\n${about}\n\n${table ? `${table}\n\n` : ""}`;
}

/** What every file and column of a bundle holds, in Markdown. */
export function dictionaryOf(run: Run, summaries: readonly SummaryFile<RunSpec>[]): string {
  const own = kindOf(run).meanings?.(run.spec) ?? {};
  const meaning: Meaning = (name, usual) => own[name] ?? own[name.replace(/^\w+\./, "*.")] ?? usual;
  return `# Data dictionary of the ${run.kind} \`${ownName(run.name)}\`

A Ceteris bundle, format ${FORMAT_VERSION}. \`ceteris import FOLDER\` restores it.${run.simulated ? " **It is simulated, and says nothing about any language model.**" : ""}
This file is \`dictionary.md\`.

## \`manifest.json\`

It is written last: a folder without it is not a whole bundle.

${list(["Field", "Meaning"], MANIFEST_FIELDS)}

${summaries.map((file) => summarySection(file, meaning)).join("")}## Tables

JSONL is exact, and is what \`ceteris import\` reads. Parquet has the same rows, with lists, objects and other JSON as JSON text. So has
CSV, where a boolean is 1 or 0, null is an empty cell, and text that starts like a formula has an apostrophe put before it.
A CSV file with a character beyond ASCII starts with a byte-order mark, for Excel.
Each CSV table starts with these columns, as far as they apply:

${list(["Column", "Meaning"], explained("labels", LABELS, meaning))}

To recover a prompt, take each message in \`calls.prompt\`, and join the \`passages.text\` of its \`parts\` in order with
a line feed between them. A message's \`fields\`, such as a recorded tool call, were sent along with it. In these two tables a NUL, a U+FFFF or half a surrogate pair is written as U+FFFF and four hex digits.

${bundledTables()
  .map((table) => sectionOf(table, meaning))
  .join("\n\n")}
`;
}
