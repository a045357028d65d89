import { formatTable } from "@ceteris/input";
import { labOf } from "@ceteris/lab";
import { type OutputOptions, print, withServices } from "@ceteris/terminal";

function cellOf(value: unknown): string | number | boolean | null {
  if (value instanceof Date) return value.toISOString();
  return typeof value === "object" && value !== null
    ? JSON.stringify(value)
    : (value as string | number | boolean | null);
}

export async function runSql(statement: string, options: OutputOptions): Promise<void> {
  const rows = await withServices((services) => labOf(services).sql(statement));
  const csv = (): string =>
    formatTable(
      Object.keys(rows[0] ?? {}),
      rows.map((row) => Object.values(row).map(cellOf)),
    );
  print(options, rows, () => csv().replaceAll("\r\n", "\n").trimEnd());
}
