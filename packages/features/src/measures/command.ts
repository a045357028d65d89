import { errorCode, InputError, readText } from "@ceteris/input";
import { MEASURES, type Measures } from "@ceteris/language";
import type { AddCommand } from "@ceteris/runner";
import { columns, figure, type OutputOptions, print, readSettings } from "@ceteris/terminal";
import { openMeasurer, TEXT_BYTES } from "./measurer";

type Measured = Measures & { file: string };

function describeMeasures(measured: readonly Measured[], sources: readonly string[]): string {
  const taken = MEASURES.filter(({ name, part }) => part === "lexical" || measured.some((each) => each[name] !== null));
  const rows = [
    ["file", ...taken.map(({ name }) => name)],
    ...measured.map((each) => [
      each.file,
      ...taken.map(({ name }) => (name === "words" ? String(each.words) : figure(each[name]))),
    ]),
  ];
  // A few files are easier to read side by side than as long lines.
  const table = measured.length > 4 ? rows : (rows[0] ?? []).map((_, index) => rows.map((row) => row[index] ?? ""));
  const notes = [...new Set(measured.flatMap((each) => each.notes))].map((note) => {
    const files = measured.filter((each) => each.notes.includes(note)).map(({ file }) => file);
    return files.length === measured.length ? note : `${files.join(", ")}: ${note}`;
  });
  return [columns(table, 1), "", ...sources, ...notes].join("\n");
}

async function printMeasures(read: readonly { file: string; text: string }[], options: OutputOptions): Promise<void> {
  const { measure, parts, scale } = await openMeasurer(await readSettings());
  const measured = (await measure(read.map(({ text }) => text))).map((each, at) => ({
    file: read[at]?.file as string,
    ...each,
    frequencyScale: scale.name,
  }));
  const used = (await parts()).filter(({ name, available }) => available && name !== "lexical");
  const sources = [scale.description, ...used.map(({ label, detail }) => `${label}: ${detail}.`)];
  print(options, measured, (all) => describeMeasures(all, sources));
}

/** A file that can't be read is named after the others have been measured. */
async function measureFiles(files: string[], options: OutputOptions): Promise<void> {
  const read: { file: string; text: string }[] = [];
  const faults: string[] = [];
  for (const file of files) {
    try {
      read.push({ file, text: await readText(file, TEXT_BYTES) });
    } catch (error) {
      if (errorCode(error) !== "bad_input") throw error;
      faults.push((error as Error).message);
    }
  }
  if (read.length > 0) await printMeasures(read, options);
  if (faults.length > 0) throw new InputError(faults.join("\n"));
}

export function addMeasure(command: AddCommand): void {
  command("measure <files...>", "measure the language of English text files").action(measureFiles);
}
