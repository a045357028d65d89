import { MEASURES, type Measures } from "@ceteris/language";
import { readText } from "@ceteris/study";
import type { AddCommand } from "../arguments";
import { readSettings } from "../settings";
import { columns, figure, type OutputOptions, print } from "../terminal/output";

const TEXT_BYTES = 16 * 1024 * 1024;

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

async function measureFiles(files: string[], options: OutputOptions): Promise<void> {
  const texts: string[] = [];
  for (const file of files) texts.push(await readText(file, TEXT_BYTES));
  const { openMeasurer } = await import("@ceteris/lab/measures");
  const { measure, parts, scale } = await openMeasurer(await readSettings());
  const measured = (await measure(texts)).map((each, at) => ({
    file: files[at] as string,
    ...each,
    frequencyScale: scale.name,
  }));
  const used = (await parts()).filter(({ name, available }) => available && name !== "lexical");
  const sources = [scale.description, ...used.map(({ label, detail }) => `${label}: ${detail}.`)];
  print(options, measured, (all) => describeMeasures(all, sources));
}

async function setUp(part: string, options: OutputOptions & { model?: string }): Promise<void> {
  const { setUpPart } = await import("@ceteris/lab/measures");
  const { setUpTrainer } = await import("@ceteris/lab/training");
  const env = await readSettings();
  print(
    options,
    await (part.toLowerCase() === "trainer" ? setUpTrainer(env, options) : setUpPart(env, part, options)),
    ({ holds, folder }) => `Ready in ${folder}: ${holds}.`,
  );
}

export function addMeasure(command: AddCommand): void {
  command("measure <files...>", "measure the language of English text files").action(measureFiles);
  command("setup <part>", "install an optional part: syntax, languagetool, cola or trainer")
    .option("--model <name>", "for cola: a classifier on the Hugging Face hub, or its folder")
    .action(setUp);
}
