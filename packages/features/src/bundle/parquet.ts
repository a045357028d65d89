import type { BundledTable, ColumnType, Row } from "@ceteris/runner";
import { type BasicType, fileWriter, ParquetWriter, schemaFromColumnData } from "hyparquet-writer";
import type { DumpedPage } from "./tables/dump";
import { isNullable, typeOf } from "./tables/row-shape";

/** Rows wait in memory until their JSON is this long, and then become one row group. */
const GROUP_CHARACTERS = 8_000_000;

const same = (value: unknown): unknown => value;
const STORED_AS: Record<ColumnType, [BasicType, (value: never) => unknown]> = {
  uuid: ["STRING", same],
  text: ["STRING", same],
  int: ["INT32", same],
  bigint: ["INT64", BigInt],
  float: ["DOUBLE", Number],
  boolean: ["BOOLEAN", same],
  time: ["TIMESTAMP", (text: string): Date => new Date(text)],
  list: ["STRING", (value): string => JSON.stringify(value)],
  object: ["STRING", (value): string => JSON.stringify(value)],
  json: ["STRING", (value): string => JSON.stringify(value)],
};

export function openParquet(path: string, table: BundledTable): { add(page: DumpedPage): void; finish(): void } {
  const columns = Object.entries(table.columns).map(([name, column]) => {
    const [type, convert] = STORED_AS[typeOf(column)];
    const cellOf = (row: Row): unknown => (row[name] === null ? null : convert(row[name] as never));
    return { name, type, nullable: isNullable(column), data: [] as unknown[], cellOf };
  });
  const writer = new ParquetWriter({ writer: fileWriter(path), schema: schemaFromColumnData({ columnData: columns }) });
  let characters = 0;
  const flush = (): void => {
    if (characters > 0) writer.write({ columnData: columns, rowGroupSize: Number.MAX_SAFE_INTEGER });
    for (const column of columns) column.data = [];
    characters = 0;
  };
  return {
    add({ lines, rows }): void {
      for (const { data, cellOf } of columns) for (const row of rows) data.push(cellOf(row));
      for (const line of lines) characters += line.length;
      if (characters >= GROUP_CHARACTERS) flush();
    },
    finish(): void {
      flush();
      writer.finish();
    },
  };
}
