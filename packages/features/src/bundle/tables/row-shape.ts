import { isObject } from "@ceteris/experiment";
import { quote } from "@ceteris/input";
import type { BundledTable, Column, ColumnType, Row } from "@ceteris/runner";

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

export function typeOf([type]: Column): ColumnType {
  return type.replace("?", "") as ColumnType;
}

export function isNullable([type]: Column): boolean {
  return type.endsWith("?");
}

const TYPES: Record<ColumnType, [wording: string, fits: (value: unknown) => boolean]> = {
  uuid: ["an id", (value) => typeof value === "string" && UUID.test(value)],
  text: ["text", (value) => typeof value === "string"],
  int: ["a whole number", Number.isInteger],
  bigint: ["a whole number", Number.isInteger],
  float: ["a number", Number.isFinite],
  boolean: ["true or false", (value) => typeof value === "boolean"],
  time: ["a time", (value) => typeof value === "string" && !Number.isNaN(Date.parse(value))],
  list: ["a list", Array.isArray],
  object: ["a set of fields", isObject],
  json: ["JSON", (value) => value !== undefined],
};

/** Gives the function that says what is wrong with a row's columns, if anything. */
export function shapeCheck(table: BundledTable): (row: Row) => string | undefined {
  const columns = Object.entries(table.columns).map(([name, column]) => {
    const [wording, fits] = TYPES[typeOf(column)];
    return { name, wording, fits, nullable: isNullable(column) };
  });
  return (row) => {
    const stranger = Object.keys(row).find((name) => !Object.hasOwn(table.columns, name));
    if (stranger !== undefined) return `the table has no column ${quote(stranger)}`;
    const misfit = columns.find(({ name, fits, nullable }) => !(nullable && row[name] === null) && !fits(row[name]));
    return misfit && `${misfit.name} ${misfit.name in row ? `must be ${misfit.wording}` : "is missing"}`;
  };
}
