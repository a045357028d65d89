import { MEASURES, type MeasureInfo, type Measures } from "@ceteris/language";
import type { Manipulation } from "@ceteris/study/manipulation";
import { z } from "zod";
import { ofStudy, type Routes, route } from "../api/route";
import type { FrequencyScale } from "./frequency-scale";
import { manipulationCheck } from "./manipulation-check";
import { openMeasurer, type PartStatus } from "./measurer";

const MOST_TEXTS = 200;
const BODY_BYTES = 4 * 1024 * 1024;

const textsSchema = z.strictObject({ texts: z.array(z.string()).min(1).max(MOST_TEXTS) });

export interface MeasuresEndpoints {
  "GET /api/studies/{name}/manipulation": { reply: Manipulation[] };
  "GET /api/measures": { reply: { measures: readonly MeasureInfo[]; scale: FrequencyScale; parts: PartStatus[] } };
  "POST /api/measures": { body: z.input<typeof textsSchema>; reply: Measures[] };
}

export const MEASURES_ROUTES: Routes<MeasuresEndpoints> = {
  "GET /api/studies/{name}/manipulation": ofStudy(
    { summary: "For each arm, how the delivered words differ from the originals, and whether that is as intended." },
    ({ database }, study) => manipulationCheck(database, study),
  ),
  "GET /api/measures": route({
    summary: "The measures of text, the scale of word frequency, and which optional parts are present.",
    async handle({ env }) {
      const { scale, parts } = await openMeasurer(env);
      return { measures: MEASURES, scale, parts: await parts() };
    },
  }),
  "POST /api/measures": route({
    summary: "Measures each text with the parts that are present. Nothing is stored.",
    body: textsSchema,
    bodyBytes: BODY_BYTES,
    handle: async ({ env }, { body }) => (await openMeasurer(env)).measure(body.texts),
  }),
};
