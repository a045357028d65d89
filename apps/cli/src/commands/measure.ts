import { type Measures, measureText } from "@ceteris/language";
import { readText } from "@ceteris/study";
import type { AddCommand } from "../arguments";
import { columns, figure, type OutputOptions, print } from "../terminal/output";

const TEXT_BYTES = 16 * 1024 * 1024;
const SHOWN = ["sentenceLength", "frequency", "mattr", "mtld", "hedges", "boosters"] as const;

type Measured = Measures & { file: string };

function describeMeasures(measured: readonly Measured[]): string {
  const rows = measured.map((each) => [each.file, String(each.words), ...SHOWN.map((name) => figure(each[name]))]);
  return [
    columns([["file", "words", ...SHOWN], ...rows], 1),
    "\nFrequency is the mean log10 count in SUBTLEX-US, not Lg10CD. Hedges and boosters are for each 100 words.",
    ...measured.flatMap(({ file, notes }) => notes.map((note) => `${file}: ${note}`)),
  ].join("\n");
}

async function measureFiles(files: string[], options: OutputOptions): Promise<void> {
  const measured: Measured[] = [];
  for (const file of files) measured.push({ file, ...measureText(await readText(file, TEXT_BYTES)) });
  print(options, measured, describeMeasures);
}

export function addMeasure(command: AddCommand): void {
  command("measure <files...>", "take lexical measures of English text files").action(measureFiles);
}
