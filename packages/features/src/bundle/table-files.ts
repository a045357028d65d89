import { createReadStream } from "node:fs";
import { appendFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { BYTE_ORDER_MARK, formatTable, needsByteOrderMark } from "@ceteris/input";
import type { BundledTable, Row } from "@ceteris/runner";
import { pageWithoutAddresses } from "./addresses";
import { pathsOf } from "./layout";
import { sheetColumns, sheetLines } from "./sheets";
import type { Dump } from "./tables/dump";

/** Whether a sheet needs the mark is known only once its last page is written. */
async function addByteOrderMark(path: string): Promise<void> {
  const marked = `${path}.marked`;
  await writeFile(marked, BYTE_ORDER_MARK);
  await writeFile(marked, createReadStream(path), { flag: "a" });
  await rename(marked, path);
}

/** Writes a table in each of its formats, a page at a time, and gives its number of rows. */
export async function writeTable(
  folder: string,
  table: BundledTable,
  dump: Dump,
  onRow?: (row: Row) => void,
): Promise<number> {
  const [jsonl, parquetPath, csv] = pathsOf(table).map((path) => join(folder, path)) as [string, string, string?];
  // Its library has eighty files, which no other command should wait for.
  const parquet = (await import("./parquet")).openParquet(parquetPath, table);
  await writeFile(jsonl, "");
  if (csv) await writeFile(csv, formatTable(sheetColumns(table), []));
  let rows = 0;
  let needsMark = false;
  for await (const stored of dump.pages(table)) {
    const page = pageWithoutAddresses(stored);
    await appendFile(jsonl, page.lines.map((line) => `${line}\n`).join(""));
    if (csv) {
      const lines = sheetLines(table, page.rows, dump.labels);
      needsMark ||= needsByteOrderMark(lines);
      await appendFile(csv, lines);
    }
    parquet.add(page);
    if (onRow) page.rows.forEach(onRow);
    rows += page.rows.length;
  }
  parquet.finish();
  if (csv && needsMark) await addByteOrderMark(csv);
  return rows;
}
