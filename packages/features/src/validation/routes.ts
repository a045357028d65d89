import { isStudy } from "@ceteris/features/study";
import { idPath, ofRun, route, routesBelow, type Services } from "@ceteris/runner";
import type { Run } from "@ceteris/store";
import { z } from "zod";
import { validationEstimateSchema } from "./estimate";
import { TABLE_BYTES } from "./label-table";
import { checkSource, estimateValidation, launchValidation, planFor, type SourcedWork } from "./launch";
import { validationMeasures, validationMeasuresSchema } from "./measures";
import { partsFor, planScoring } from "./plan";
import { partSchema, scoringSchema, validationSchema } from "./settings";
import {
  validationById,
  validationDetail,
  validationDetailSchema,
  validationSummary,
  validationSummarySchema,
  validationsOf,
} from "./views";

const dryRun = z.boolean().default(false).describe("Only estimate the calls and the cost.");
const validationBody = validationSchema.extend({ dryRun });
const scoringBody = scoringSchema.extend({ dryRun, fileName: z.string().max(200), text: z.string() });

/** The estimate for a dry run, and otherwise the validation. */
const launchedSchema = z.union([
  z.object({ estimate: validationEstimateSchema }),
  z.object({ validation: validationSummarySchema }),
]);
type Launched = z.output<typeof launchedSchema>;

const validationsSchema = z.object({
  parts: z.array(partSchema).describe("What the run's games allow, and what is used when nothing else is given."),
  judge: z.string().nullable(),
  budgetUsd: z.number().nullable(),
  validations: z.array(validationSummarySchema),
});
export type Validations = z.output<typeof validationsSchema>;

async function launch(services: Services, plan: SourcedWork, onlyEstimate: boolean): Promise<Launched> {
  if (onlyEstimate) return { estimate: await estimateValidation(services, plan) };
  return { validation: await validationSummary(services, await launchValidation(services, plan)) };
}

async function offerFor(services: Services, source: Run): Promise<Validations> {
  checkSource(source);
  const study = isStudy(source) ? source.spec : null;
  return {
    parts: partsFor(study),
    judge: study?.models.judge ?? null,
    budgetUsd: study?.budgetUsd ?? null,
    validations: await validationsOf(services, source.id),
  };
}

const ofValidation = routesBelow(idPath, (database, { id }) => validationById(database, id));

export const VALIDATION_ROUTES = {
  "GET /api/runs/{id}/validations": ofRun({
    summary: "The validations of a study or of imported games, newest first.",
    reply: validationsSchema,
    handle: offerFor,
  }),
  "POST /api/runs/{id}/validations": ofRun({
    summary: "Starts a validation. The same settings resume it.",
    body: validationBody,
    reply: launchedSchema,
    handle: async (services, source, { body }) =>
      launch(services, await planFor(services.database, source, body), body.dryRun),
  }),
  "GET /api/judge-scorings": route({
    summary: "The validations that scored the politeness judge on a file, newest first.",
    reply: z.array(validationSummarySchema),
    handle: (services) => validationsOf(services, null),
  }),
  "POST /api/judge-scorings": route({
    summary: "Starts a validation that scores the politeness judge against a CSV file's labels.",
    body: scoringBody,
    bodyBytes: TABLE_BYTES,
    reply: launchedSchema,
    handle: (services, { body }) =>
      launch(services, { ...planScoring(body.text, body.fileName, body), parentId: null }, body.dryRun),
  }),
  "GET /api/validations/{id}": ofValidation({
    summary: "A validation's status and, once it has stopped, its results.",
    reply: validationDetailSchema,
    handle: validationDetail,
  }),
  "GET /api/validations/{id}/measures": ofValidation({
    summary: "Measures of a validation's passages, with the parts that are installed now. It asks no model.",
    reply: validationMeasuresSchema,
    handle: validationMeasures,
  }),
};
