import { openMeasurer } from "@ceteris/features/measures";
import { MEASURES, measureInfoSchema } from "@ceteris/language";
import type { Context } from "@ceteris/runner";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { measuredSchema, measurePassages } from "./measured";
import { examinedIn } from "./results";
import { doneIn, type Validation } from "./views";

export const validationMeasuresSchema = measuredSchema.extend({
  /** `unavailable` says how to get a measure that this machine can't take. */
  measures: z.array(measureInfoSchema.extend({ unavailable: z.string().nullable() })),
  notes: z.array(z.string()),
});
export type ValidationMeasures = z.output<typeof validationMeasuresSchema>;

/** An optional part takes many seconds to start. */
const taken = new LRUCache<string, ValidationMeasures>({ max: 8 });

export async function validationMeasures({ database, env }: Context, run: Validation): Promise<ValidationMeasures> {
  const { parts, scale, measure } = await openMeasurer(env);
  const absent = (await parts()).filter(({ available }) => !available);
  const examined = examinedIn(await doneIn(database, run));
  const key = JSON.stringify([run.id, examined.length, absent, scale]);
  const known = taken.get(key);
  if (known) return known;

  const measured = await measurePassages(run.spec, examined, measure);
  const measures = MEASURES.map((info) => ({
    ...info,
    unavailable: absent.find(({ name }) => name === info.part)?.detail ?? null,
  }));
  const faults = [...new Set(measured.passages.flatMap((passage) => passage.measures.notes))].filter(
    (note) => !absent.some(({ detail }) => note.endsWith(detail)),
  );
  const result = { ...measured, measures, notes: [scale.description, ...faults] };
  // A part that failed may work the next time.
  if (faults.length === 0) taken.set(key, result);
  return result;
}
