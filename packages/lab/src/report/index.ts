import type { Context } from "../context";
import { studyNamed } from "../runs/lookup";
import { toHtml } from "./html";
import { toLatex } from "./latex";
import { toMarkdown } from "./markdown";
import { reportOf } from "./report";

const FORMATS = { html: toHtml, md: toMarkdown, tex: toLatex };

export type ReportFormat = keyof typeof FORMATS;

export async function writeReport({ database }: Context, name: string, format: ReportFormat): Promise<string> {
  return FORMATS[format](await reportOf(database, await studyNamed(database, name)));
}
