import { MEASURES, measureInfoSchema, measuresSchema } from "@ceteris/language";
import { route } from "@ceteris/runner";
import { z } from "zod";
import { frequencyScaleSchema } from "./frequency-scale";
import { openMeasurer, partStatusSchema, TEXT_BYTES, TEXT_MEGABYTES } from "./measurer";

const MOST_TEXTS = 200;
/** Escapes can make a text three times as large in JSON. */
const BODY_BYTES = 3 * TEXT_BYTES;

const textsSchema = z.strictObject({ texts: z.array(z.string()).min(1).max(MOST_TEXTS) });

export const MEASURES_ROUTES = {
  "GET /api/measures": route({
    summary: "The measures of text, the scale of word frequency, and which optional parts are present.",
    reply: z.object({
      measures: z.array(measureInfoSchema).readonly(),
      scale: frequencyScaleSchema,
      parts: z.array(partStatusSchema),
      limits: z
        .object({ texts: z.number(), megabytes: z.number() })
        .describe("The most texts in one request, and the size of the largest text."),
    }),
    async handle({ env }) {
      const { scale, parts } = await openMeasurer(env);
      return {
        measures: MEASURES,
        scale,
        parts: await parts(),
        limits: { texts: MOST_TEXTS, megabytes: TEXT_MEGABYTES },
      };
    },
  }),
  "POST /api/measures": route({
    summary:
      "Measures each text with the parts that are present. A text that can't be measured gets a note. Nothing is stored.",
    body: textsSchema,
    bodyBytes: BODY_BYTES,
    reply: z.array(measuresSchema),
    handle: async ({ env }, { body }) => (await openMeasurer(env)).measure(body.texts),
  }),
};
