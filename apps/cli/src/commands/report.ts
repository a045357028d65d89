import { writeFile } from "node:fs/promises";
import { extname } from "node:path";
import { InputError } from "@ceteris/models";
import type { AddCommand } from "../arguments";
import { readSettings, withLab } from "../settings";
import { type OutputOptions, print } from "../terminal/output";

const FORMATS = ["html", "md", "tex"] as const;

async function report(study: string, options: OutputOptions & { out?: string }): Promise<void> {
  const { out: file = `${study}.html` } = options;
  const format = FORMATS.find((each) => extname(file).toLowerCase() === `.${each}`);
  if (!format) throw new InputError(`--out: ${file} must end in .html, .md or .tex, which chooses the format.`);
  const { writeReport } = await import("@ceteris/lab/report");
  const text = await withLab(await readSettings(), (lab) => writeReport(lab.services, study, format));
  await writeFile(file, text).catch((error: Error) => {
    throw new InputError(`--out: ${file} can't be written. ${error.message}.`);
  });
  print(options, { study, file }, () => `Wrote ${file}.`);
}

export function addReport(command: AddCommand): void {
  command("report <name>", "write a study's methods, verdicts, checks and costs to one file")
    .option("--out <file>", "ends in .html, .md or .tex (default: NAME.html)")
    .action(report);
}
