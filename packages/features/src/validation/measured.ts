import { groupBy } from "@ceteris/experiment";
import {
  MEASURES,
  type MeasureName,
  type Measures,
  measureNameSchema,
  measuresSchema,
  sentenceCount,
} from "@ceteris/language";
import { benjaminiHochberg } from "@ceteris/stats/fdr";
import { z } from "zod";
import { estimatedSchema, estimatorFor, meanByGame } from "./by-game";
import { measuresBarredIn, speechIn } from "./english";
import { clusterOf } from "./passages";
import type { Design } from "./settings";
import { conditionsOf, contrastsOf, type PassagePair, pairsOf, textIn, type Versioned } from "./versions";

const measureContrastSchema = estimatedSchema.extend({
  a: z.string(),
  b: z.string(),
  measure: measureNameSchema,
  /** `steady` is the repeat on the passages whose sentence count changed least. */
  sample: z.enum(["all", "steady"]),
  /** Corrected by Benjamini and Hochberg's method, among the same sample's primary measures or among its others. */
  q: z.number().nullable(),
});
type MeasureContrast = z.output<typeof measureContrastSchema>;

export const measuredSchema = z.object({
  /** Each condition's means over the passages available in it. */
  levels: z.array(
    z.object({ arm: z.string(), passages: z.number(), means: z.record(measureNameSchema, z.number().nullable()) }),
  ),
  contrasts: z.array(measureContrastSchema),
  passages: z.array(
    z.object({
      game: z.number(),
      cluster: z.number().optional(),
      seat: z.string(),
      arm: z.string(),
      text: z.string(),
      measures: measuresSchema,
    }),
  ),
});
export type Measured = z.output<typeof measuredSchema>;

/** The measures take one line break for wrapping, but an utterance ends its sentence even with no full stop. */
function inParagraphs(text: string): string {
  return text.replaceAll("\n", "\n\n");
}

/** The half whose sentence count changed least, with all that tie with its last. */
function steadiest(pairs: readonly PassagePair[]): PassagePair[] {
  const changes = pairs.map(({ a, b }) =>
    Math.abs(sentenceCount(inParagraphs(a.text)) - sentenceCount(inParagraphs(b.text))),
  );
  const median = changes.toSorted((x, y) => x - y)[Math.ceil(changes.length / 2) - 1] ?? 0;
  return pairs.filter((_, index) => (changes[index] as number) <= median);
}

function corrected(contrasts: readonly Omit<MeasureContrast, "q">[]): MeasureContrast[] {
  const primary = MEASURES.filter(({ tier }) => tier === "primary").map(({ name }) => name);
  const tested = contrasts.filter(({ p }) => p !== null);
  const families = groupBy(tested, ({ sample, measure }) => `${sample} ${primary.includes(measure)}`);
  const qs = new Map(
    [...families.values()].flatMap((family) =>
      benjaminiHochberg(family.map(({ p }) => p as number)).map((q, index) => [family[index], q] as const),
    ),
  );
  return contrasts.map((contrast) => ({ ...contrast, q: qs.get(contrast) ?? null }));
}

/** Measures are taken from the stored texts when they are asked for, so a part installed later needs no model. */
export async function measurePassages(
  { rewriting, seed }: Design,
  versioned: readonly Versioned[],
  measure: (texts: string[]) => Promise<Measures[]>,
): Promise<Measured> {
  const conditions = conditionsOf(rewriting);
  const texts = versioned.flatMap((each) =>
    conditions.flatMap((arm) => {
      const text = textIn(each, arm);
      const { utterances: _, ...where } = each.passage;
      return text === null ? [] : [{ ...where, arm, text }];
    }),
  );
  const taken = await measure(texts.map(({ text }) => inParagraphs(text)));
  const barred = new Map(conditions.map((arm) => [arm, measuresBarredIn(speechIn(rewriting, arm))]));
  const passages = texts.map((text, index) => {
    const measures = taken[index] as Measures;
    const none = Object.fromEntries(barred.get(text.arm)?.map((name) => [name, null]) ?? []);
    // A text always has a count of words, though that of another language enters no mean and no contrast.
    return { ...text, measures: { ...measures, ...none, words: measures.words } };
  });
  const measuresOf = new Map(texts.map(({ text }, index) => [text, taken[index] as Measures]));
  const measureIn = ({ arm, text }: PassagePair["a"], name: MeasureName): number | null =>
    barred.get(arm)?.includes(name) ? null : (measuresOf.get(text)?.[name] ?? null);

  const levels = conditions.map((arm) => {
    const own = passages.filter((passage) => passage.arm === arm);
    const means = MEASURES.map(({ name }) => [
      name,
      meanByGame(own.map((each) => ({ game: clusterOf(each), value: measureIn(each, name) }))),
    ]);
    return { arm, passages: own.length, means: Object.fromEntries(means) };
  });

  function differenceIn({ a, b }: PassagePair, name: MeasureName): number | null {
    const [first, second] = [measureIn(a, name), measureIn(b, name)];
    return first === null || second === null ? null : first - second;
  }
  const estimate = estimatorFor(seed);
  const contrasts = contrastsOf(rewriting).flatMap(([a, b]) => {
    const all = pairsOf(versioned, [a, b]);
    const samples = { all, steady: steadiest(all) };
    return (["all", "steady"] as const).flatMap((sample) =>
      MEASURES.map(({ name }) => ({
        a,
        b,
        measure: name,
        sample,
        ...estimate(samples[sample].map((pair) => ({ game: clusterOf(pair), value: differenceIn(pair, name) }))),
      })),
    );
  });
  return { levels, contrasts: corrected(contrasts), passages };
}
