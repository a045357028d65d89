// Gives any study a bundle in format 2. Those that the first release really wrote are in released/.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { editTable, read } from "./bundle.fixture";

export const CALL_SETTINGS = "asked_temperature answer_format reasoning_effort max_tokens parameters dropped".split(
  " ",
);

function withoutTables(bundle: string, tables: string[], changes: object) {
  const { files, ...manifest } = JSON.parse(read(bundle, "manifest.json"));
  for (const path of Object.keys(files).filter((each) => tables.includes(each.split(/[/.]/)[1]))) {
    delete files[path];
    rmSync(join(bundle, path));
  }
  writeFileSync(join(bundle, "manifest.json"), JSON.stringify({ ...manifest, ...changes, files }));
  return bundle;
}

/** Takes out of a game's bundle all that came after format 2. */
export function toFormat2(bundle: string) {
  editTable(bundle, "calls", (rows) => {
    for (const row of rows) for (const column of CALL_SETTINGS) delete row[column];
  });
  editTable(bundle, "runs", (rows) => {
    for (const row of rows) delete row.possible_usd;
    for (const { spec } of rows) {
      delete spec.paraphrase;
      delete spec.margins?.lost_answers;
    }
  });
  editTable(bundle, "replays", (rows) => {
    for (const row of rows) delete row.condition;
  });
  editTable(bundle, "effects", (rows) => {
    for (const row of rows) Object.assign(row, { p_holm: 0.5, outcome: row.outcome.replace("lost_answers", "gone") });
  });
  return withoutTables(bundle, ["items"], { formatVersion: 2 });
}
