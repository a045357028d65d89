import type { Run } from "@ceteris/store/tables";
import {
  type Part,
  partsFor,
  planScoring,
  scoringSchema,
  type ValidationEstimate,
  validationSchema,
} from "@ceteris/study/validation";
import { z } from "zod";
import { idPath } from "../api/requests";
import { type Routes, route, type Services } from "../api/route";
import { runById } from "../runs/lookup";
import { checkSource, estimateValidation, launchValidation, type Planned, planFor } from "./launch";
import { type ValidationMeasures, validationMeasures } from "./measures";
import {
  type ValidationDetail,
  type ValidationSummary,
  validationById,
  validationDetail,
  validationSummary,
  validationsOf,
} from "./views";

export const LABELS_BYTES = 16 * 1024 * 1024;

const dryRun = z.boolean().default(false).describe("Only estimate the calls and the cost.");
const validationBody = validationSchema.extend({ dryRun });
const scoringBody = scoringSchema.extend({ dryRun, fileName: z.string().max(200), text: z.string() });

/** The estimate for a dry run, and otherwise the validation. */
type Launched = { estimate: ValidationEstimate } | { validation: ValidationSummary };

export interface Validations {
  /** What the run's games allow, and what is used when nothing else is given. */
  parts: Part[];
  judge: string | null;
  budgetUsd: number | null;
  validations: ValidationSummary[];
}

export interface ValidationEndpoints {
  "GET /api/runs/{id}/validations": { reply: Validations };
  "POST /api/runs/{id}/validations": { body: z.input<typeof validationBody>; reply: Launched };
  "GET /api/judge-scorings": { reply: ValidationSummary[] };
  "POST /api/judge-scorings": { body: z.input<typeof scoringBody>; reply: Launched };
  "GET /api/validations/{id}": { reply: ValidationDetail };
  "GET /api/validations/{id}/measures": { reply: ValidationMeasures };
}

async function launch(services: Services, plan: Planned, onlyEstimate: boolean): Promise<Launched> {
  if (onlyEstimate) return { estimate: await estimateValidation(services, plan) };
  const { id } = await launchValidation(services, plan);
  return { validation: await validationSummary(services, await validationById(services.database, id)) };
}

async function offerFor(services: Services, source: Run): Promise<Validations> {
  checkSource(source);
  const study = source.kind === "study" ? source.spec : null;
  return {
    parts: partsFor(study),
    judge: study?.models.judge ?? null,
    budgetUsd: study?.budgetUsd ?? null,
    validations: await validationsOf(services, source.id),
  };
}

export const VALIDATION_ROUTES: Routes<ValidationEndpoints> = {
  "GET /api/runs/{id}/validations": route({
    summary: "The validations of a study or of imported games, newest first.",
    path: idPath,
    handle: async (services, { path }) => offerFor(services, await runById(services.database, path.id)),
  }),
  "POST /api/runs/{id}/validations": route({
    summary: "Starts a validation. The same settings resume it.",
    path: idPath,
    body: validationBody,
    async handle(services, { path, body }) {
      const source = await runById(services.database, path.id);
      return launch(services, await planFor(services.database, source, body), body.dryRun);
    },
  }),
  "GET /api/judge-scorings": route({
    summary: "The validations that scored the politeness judge on a file, newest first.",
    handle: (services) => validationsOf(services, null),
  }),
  "POST /api/judge-scorings": route({
    summary: "Starts a validation that scores the politeness judge against a CSV file's labels.",
    body: scoringBody,
    bodyBytes: LABELS_BYTES,
    handle: (services, { body }) =>
      launch(services, { ...planScoring(body.text, body.fileName, body), parentId: null }, body.dryRun),
  }),
  "GET /api/validations/{id}": route({
    summary: "A validation's status and, once it has stopped, its results.",
    path: idPath,
    handle: async (services, { path }) => validationDetail(services, await validationById(services.database, path.id)),
  }),
  "GET /api/validations/{id}/measures": route({
    summary: "Measures of a validation's passages, with the parts that are installed now. It asks no model.",
    path: idPath,
    handle: async (services, { path }) =>
      validationMeasures(services, await validationById(services.database, path.id)),
  }),
};
