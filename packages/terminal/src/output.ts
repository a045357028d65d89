export interface OutputOptions {
  json?: boolean;
}

/** Text from a file or a model must not be able to move the cursor or recolour the terminal. */
export function plain(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, "\ufffd");
}

/** Prints a result: as JSON, or as `describe` words it. */
export function print<T>({ json }: OutputOptions, result: T, describe: (result: T) => string): void {
  process.stdout.write(`${json ? JSON.stringify(result, null, 2) : plain(describe(result))}\n`);
}

/** Writes a line that is no part of the result, and so goes to standard error. */
export function remark(text: string): void {
  process.stderr.write(`${plain(text)}\n`);
}

/** Names a table's columns that were not read. `held` is what they hold, such as "no numbers". */
export function reportSkippedColumns(columns: readonly string[], held: string): void {
  const names = columns.map((name) => JSON.stringify(name)).join(", ");
  if (names) remark(`Columns that hold ${held}, and so are skipped: ${names}.`);
}
