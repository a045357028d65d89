import { writeFile } from "node:fs/promises";
import { extname } from "node:path";
import { readStudyFile } from "@ceteris/experiment";
import { InputError } from "@ceteris/input";
import type { AddCommand } from "@ceteris/runner";
import { type OutputOptions, print, withServices } from "@ceteris/terminal";
import { FORMATS, type ReportFormat, writePlan, writeReport } from "../report/write";

type Options = OutputOptions & { out?: string };

function formatOf(file: string): ReportFormat {
  const format = extname(file).toLowerCase().slice(1);
  if (Object.hasOwn(FORMATS, format)) return format as ReportFormat;
  throw new InputError(`--out: ${file} must end in .html, .md or .tex, which chooses the format.`);
}

function save(file: string, text: string): Promise<void> {
  return writeFile(file, text).catch((error: Error) => {
    throw new InputError(`--out: ${file} can't be written. ${error.message}.`);
  });
}

async function report(study: string, options: Options): Promise<void> {
  const { out: file = `${study}.html` } = options;
  const format = formatOf(file);
  await save(file, await withServices((services) => writeReport(services, study, format)));
  print(options, { study, file }, () => `Wrote ${file}.`);
}

async function preregister(path: string, options: Options): Promise<void> {
  const { out: file } = options;
  const format = file === undefined ? "md" : formatOf(file);
  const { study } = await readStudyFile(path);
  const { text, ...facts } = await withServices((services) => writePlan(services, study, format));
  if (file) await save(file, text);
  print(options, { ...facts, file }, () =>
    file ? `Wrote ${file}. The plan's SHA-256 is ${facts.plan.hash}.` : text.trim(),
  );
}

export function addPreregister(command: AddCommand): void {
  command("preregister <study.yaml>", "write a study's plan and its hash as a document, with no model call")
    .option("--out <file>", "ends in .html, .md or .tex (default: Markdown on standard output)")
    .action(preregister);
}

export function addReport(command: AddCommand): void {
  command("report <name>", "write a study's methods, verdicts, checks and costs to one file")
    .option("--out <file>", "ends in .html, .md or .tex (default: NAME.html)")
    .action(report);
}
