import { type Preregistration, preregistrationOf, type StudyInput } from "@ceteris/experiment";
import { type Context, versionsOf } from "@ceteris/runner";
import { amended, replanned, studyFrom } from "../launch";
import { studyNamed } from "../lookup";
import { planOf } from "../views/results";
import type { Report } from "./document";
import { toLatex } from "./latex";
import { toMarkdown } from "./markdown";
import { planDocument } from "./preregistration";
import { reportOf } from "./report";

/** React takes a while to load, and no other command needs it. */
const toHtml = async (report: Report): Promise<string> => (await import("./html")).toHtml(report);

export const FORMATS = { html: toHtml, md: toMarkdown, tex: toLatex };

export type ReportFormat = keyof typeof FORMATS;

export async function writeReport({ database }: Context, name: string, format: ReportFormat): Promise<string> {
  return FORMATS[format](await reportOf(database, await studyNamed(database, name)));
}

/** It calls no model and stores nothing. If the study has been launched here, its plan is the stored one. */
export async function writePlan(
  context: Context,
  written: StudyInput,
  format: ReportFormat,
): Promise<{ study: string; plan: Preregistration; launchedAt: string | null; text: string }> {
  const { spec, known } = await studyFrom(context, written);
  if (known) await amended(context, known, spec);
  const plan = known
    ? (replanned(known, spec) ?? planOf(known))
    : preregistrationOf(spec, versionsOf({ kind: "study", spec }));
  const launchedAt = known?.createdAt.toISOString() ?? null;
  return { study: spec.name, plan, launchedAt, text: await FORMATS[format](planDocument(spec, plan, launchedAt)) };
}
