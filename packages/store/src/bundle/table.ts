export type ColumnType = "uuid" | "text" | "int" | "bigint" | "float" | "boolean" | "time" | "list" | "object" | "json";

/** A type that ends in `?` may be null. */
export type Column = readonly [type: ColumnType | `${ColumnType}?`, meaning: string];

/** What a row can hang from. A source is a game or a replay. */
export type Owner = "runs" | "games" | "units" | "replays" | "sources" | "annotations" | "raters" | "passages";

/** A table as a bundle holds it. */
export interface BundledTable {
  name: string;
  meaning: string;
  /** The indexed column by which a study's rows are found, and whose ids it holds. */
  foundBy: readonly [column: string, owner: Owner];
  /** The order of the rows that share that column. */
  order?: string;
  columns: Record<string, Column>;
}

export type Row = Record<string, unknown>;

export function typeOf([type]: Column): ColumnType {
  return type.replace("?", "") as ColumnType;
}

export function isNullable([type]: Column): boolean {
  return type.endsWith("?");
}
