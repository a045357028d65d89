import { readText } from "@ceteris/input";
import type { AddCommand } from "@ceteris/runner";
import { columns, figure, interval, names, type OutputOptions, print, reportSkippedColumns } from "@ceteris/terminal";
import { TABLE_BYTES } from "../label-table";
import { compareRaters, type LabelColumns, type RaterPair, type Share } from "../raters";

export function describePair({ a, b, n, agreed, ci, kappa, labels, confusion }: RaterPair): string {
  const rows = confusion.map((counts, index) => [labels[index] as string, ...counts.map(String)]);
  return `${a} (down) and ${b} (across) agree on ${agreed} of ${n}; 95% interval ${interval(ci)}, κ ${figure(kappa)}\n${columns([["", ...labels], ...rows], 1)}`;
}

export function describeShare({ hits, n, ci }: Share): string {
  return `${hits} of ${n} ${interval(ci)}`;
}

async function agreeFile(file: string, options: OutputOptions & LabelColumns): Promise<void> {
  const compared = compareRaters(await readText(file, TABLE_BYTES), file, options);
  reportSkippedColumns(compared.skippedColumns ?? [], "no rater's labels");
  print(options, compared, ({ pairs, bothMatched, consensus }) => {
    if (!bothMatched || !consensus) return pairs.map(describePair).join("\n\n");
    const unsettled = bothMatched.n - consensus.n;
    const matches = [
      `Every rater matched ${options.truth ?? "the intended label"} on ${describeShare(bothMatched)}`,
      `The consensus matched it on ${describeShare(consensus)}${unsettled > 0 ? `, leaving out ${unsettled} with no consensus` : ""}`,
    ];
    return [...pairs.map(describePair), matches.join("\n")].join("\n\n");
  });
}

export function addAgree(command: AddCommand): void {
  command("agree <labels.csv>", "measure how far raters agree")
    .option("--raters <A,B>", "the raters (default: every column of labels that has no other use)", names)
    .option("--truth <column>", "also count how often the raters, and their consensus, match this column")
    .option("--adjudicator <column>", "the column that settles the raters' disagreements")
    .option("--label <column>", "where a table has a row for each rater and item, its column of labels")
    .action(agreeFile);
}
