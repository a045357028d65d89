import { appendFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { BundledTable, Dump, DumpedPage } from "@ceteris/store";
import { formatTable } from "@ceteris/study";
import { pageWithoutAddresses } from "./addresses";
import { pathsOf } from "./layout";
import { openParquet } from "./parquet";
import { sheetColumns, sheetLines } from "./sheets";

/** Writes a table in each of its formats, a page at a time, and gives its number of rows. */
export async function writeTable(
  folder: string,
  table: BundledTable,
  dump: Dump,
  onPage: (page: DumpedPage) => void,
): Promise<number> {
  const [jsonl, parquetPath, csv] = pathsOf(table).map((path) => join(folder, path)) as [string, string, string?];
  const parquet = openParquet(parquetPath, table);
  await writeFile(jsonl, "");
  if (csv) await writeFile(csv, formatTable(sheetColumns(table), []));
  let rows = 0;
  for await (const stored of dump.pages(table)) {
    const page = pageWithoutAddresses(stored);
    await appendFile(jsonl, page.lines.map((line) => `${line}\n`).join(""));
    if (csv) await appendFile(csv, sheetLines(table, page.rows, dump.labels));
    parquet.add(page);
    onPage(page);
    rows += page.rows.length;
  }
  parquet.finish();
  return rows;
}
