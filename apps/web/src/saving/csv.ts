type CsvCell = string | number | boolean | null | undefined;
export type CsvRow = Record<string, CsvCell>;

const LIKE_A_FORMULA = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

function cell(value: CsvCell): string {
  if (typeof value !== "string") return String(value ?? "");
  // A leading apostrophe keeps a spreadsheet from running the text.
  const text = LIKE_A_FORMULA.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** An interval as two columns, such as `ci_low` and `ci_high`. */
export function boundCells(name: string, bounds: readonly CsvCell[] | null | undefined): CsvRow {
  return { [`${name}_low`]: bounds?.[0], [`${name}_high`]: bounds?.[1] };
}

/** These fields of a row, in this order. */
export function pick<Row, Key extends keyof Row>(row: Row, keys: readonly Key[]): Pick<Row, NoInfer<Key>> {
  return Object.fromEntries(keys.map((key) => [key, row[key]])) as Pick<Row, Key>;
}

export function toCsv(rows: readonly CsvRow[]): string {
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const lines = [columns, ...rows.map((row) => columns.map((column) => row[column]))];
  const text = lines.map((cells) => `${cells.map(cell).join(",")}\r\n`).join("");
  // Without a byte-order mark, Excel reads UTF-8 as a local code page.
  return /\P{ASCII}/u.test(text) ? `\uFEFF${text}` : text;
}
