// What a feature tells `ceteris export` and `ceteris import` about its tables and its runs.
import type { Database, Run } from "@ceteris/store";
import type { Context } from "./context";

export type ColumnType = "uuid" | "text" | "int" | "bigint" | "float" | "boolean" | "time" | "list" | "object" | "json";

/** A type that ends in `?` may be null. */
export type Column = readonly [type: ColumnType | `${ColumnType}?`, meaning: string];

export type Row = Record<string, unknown>;

export const RUN_ID: Column = ["uuid", "The run, in `runs`."];

/** A table as a bundle holds it. */
export interface BundledTable {
  name: string;
  meaning: string;
  /** The indexed column by which a run's rows are found, and whose ids it holds: for a feature, `runs` or an earlier table of its own. */
  foundBy: readonly [column: string, owner: string];
  /** The order of the rows that share that column. */
  order?: string;
  columns: Record<string, Column>;
  /** If it can gain rows after an export: what to call them, and the SQL by which a row `here` stands for one `given`. */
  growth?: readonly [what: string, match: string];
  /** For rows that nobody may read yet, but that a restore must not lose. Each way leaves any other row as it is. */
  secrets?: { seal(database: Database, rows: Row[]): Promise<Row[]>; unseal(row: Row): Row };
}

/** Follows a bundle's rows in the order of its tables. Each method says what is wrong, if anything. */
export interface RowChecks {
  admit(table: string, row: Row): string | undefined;
  /** What a table that has ended should have held. */
  missingFrom(table: string): string | undefined;
}

/** A file of a bundle that is for people to read. Import needs none. */
export interface SummaryFile<Spec> {
  name: string;
  /** For the dictionary. */
  meaning: string;
  /** The meaning of each of its columns. */
  columns?: Record<string, string>;
  text(context: Context, run: Run<Spec>): string | Promise<string>;
}
