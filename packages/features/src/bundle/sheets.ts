// The tables that a researcher opens in a spreadsheet.

import { formatTable } from "@ceteris/input";
import type { BundledTable, Row } from "@ceteris/runner";
import type { Label } from "./tables/dump";

type Cell = string | number | boolean | null;

const SHEETS = ["units", "replays", "utterances", "trust_scores", "votes", "rewrites"];

export const LABELS: Record<keyof Label, string> = {
  run: "The run's name, which for a what-if is `what-if:` and an id. Leave out what-ifs' rows when you analyze the study.",
  game_number: "The game's number in the study.",
  unit: "The unit's name; empty in a baseline.",
  arm: "The replay's arm; empty in a baseline.",
  replicate: "The replay's replicate; empty in a baseline.",
  model: "In a study that compares models, the one that played the replay's listeners.",
  condition: "In a study with factors, the replay's level of each but the models', as in `prompt=warned,who=lakisha`.",
};

export function isSheet({ name }: BundledTable): boolean {
  return SHEETS.includes(name);
}

export function sheetColumns({ name, columns }: BundledTable): string[] {
  const labels = Object.keys(LABELS).filter(
    (label) => name !== "units" || !["arm", "replicate", "model", "condition"].includes(label),
  );
  return [...new Set([...labels, ...Object.keys(columns)])];
}

function cellOf(value: unknown): Cell {
  return typeof value === "object" && value !== null ? JSON.stringify(value) : (value as Cell);
}

/** CSV lines with no header, so that pages can follow one another. */
export function sheetLines(table: BundledTable, rows: readonly Row[], labels: ReadonlyMap<string, Label>): string {
  const columns = sheetColumns(table);
  const cells = rows.map((row) => {
    const label = labels.get(row[table.foundBy[0]] as string);
    return columns.map((column) => cellOf(column in row ? row[column] : label?.[column as keyof Label]));
  });
  return formatTable(columns, cells).slice(formatTable(columns, []).length);
}
