import { compareRaters, type RaterPair, readText } from "@ceteris/study";
import { type AddCommand, names } from "../arguments";
import { columns, figure, interval, type OutputOptions, print } from "../terminal/output";

const TABLE_BYTES = 16 * 1024 * 1024;

function describePair({ a, b, n, agreed, ci, kappa, labels, confusion }: RaterPair): string {
  const rows = confusion.map((counts, index) => [labels[index] as string, ...counts.map(String)]);
  return `${a} (down) and ${b} (across) agree on ${agreed} of ${n}; 95% interval ${interval(ci)}, κ ${figure(kappa)}\n${columns([["", ...labels], ...rows], 1)}`;
}

async function agreeFile(file: string, options: OutputOptions & { raters?: string[] }): Promise<void> {
  const pairs = compareRaters(await readText(file, TABLE_BYTES), file, options.raters);
  print(options, { pairs }, () => pairs.map(describePair).join("\n\n"));
}

export function addAgree(command: AddCommand): void {
  command("agree <labels.csv>", "measure how far raters agree")
    .option("--raters <A,B>", 'the raters\' columns (default: all but "item")', names)
    .action(agreeFile);
}
