import {
  type Counts,
  type LexicalName,
  lexicalNameSchema,
  MEASURES,
  mattr,
  mtld,
  ratesOf,
  wordsIn,
} from "@ceteris/language";
import { type Inference, intervalSchema, mean } from "@ceteris/stats";
import { z } from "zod";

/** An utterance before and after its arm. */
export interface Pair {
  original: Counts;
  delivered: Counts;
}

/** Delivered minus original on one measure. Each game gives one difference, and games weigh equally. */
export const measureChangeSchema = z.object({
  measure: lexicalNameSchema,
  label: z.string(),
  original: z.number().nullable(),
  delivered: z.number().nullable(),
  estimate: z.number().nullable(),
  ci: intervalSchema.nullable().describe("The 95% inverted sign-flip interval. Null under six games."),
  p: z.number().nullable(),
  games: z.number(),
  note: z.string().nullable().describe("Why there is no number, or why some games are left out."),
});
export type MeasureChange = z.output<typeof measureChangeSchema>;

type Levels = Partial<Record<LexicalName, readonly [original: number, delivered: number]>>;

const LEXICAL = MEASURES.filter(({ part }) => part === "lexical");
const DIVERSITY = [
  { name: "mattr", take: mattr, fewestWords: 50 },
  { name: "mtld", take: mtld, fewestWords: 100 },
] as const;

function rateLevels(pairs: readonly Pair[]): Levels {
  const before = ratesOf(pairs.map(({ original }) => original));
  const after = ratesOf(pairs.map(({ delivered }) => delivered));
  if (!before || !after) return {};
  return Object.fromEntries(
    (Object.keys(before) as (keyof typeof before)[]).map((name) => [name, [before[name], after[name]]]),
  );
}

/** Diversity depends on length, so both sides are cut to the shorter. */
function diversityLevels(pairs: readonly Pair[]): Levels {
  // Replicates repeat an original while its rewrites vary, which would pass for a gain in diversity.
  const once = [...new Map(pairs.map((pair) => [pair.original, pair])).values()];
  const before = wordsIn(once.map(({ original }) => original));
  const after = wordsIn(once.map(({ delivered }) => delivered));
  const length = Math.min(before.length, after.length);
  return Object.fromEntries(
    DIVERSITY.flatMap(({ name, take, fewestWords }) => {
      if (length < fewestWords) return [];
      const levels = [take(before.slice(0, length)), take(after.slice(0, length))];
      return levels.includes(null) ? [] : [[name, levels]];
    }),
  );
}

export function noShifts(note: string): MeasureChange[] {
  const none = { original: null, delivered: null, estimate: null, ci: null, p: null, games: 0, note };
  return LEXICAL.map(({ name, label }) => ({ measure: name as LexicalName, label, ...none }));
}

/** `games` holds each game's pairs, in which equal texts share their counts. */
export function shiftsOf(
  games: readonly (readonly Pair[])[],
  infer: (games: number[][]) => Inference | null,
  cluster = "game",
): MeasureChange[] {
  const levels = games.map((pairs) => ({ ...rateLevels(pairs), ...diversityLevels(pairs) }));
  return noShifts(`No ${cluster} has enough text for this measure.`).map((none) => {
    const taken = levels.map((game) => game[none.measure]).filter((level) => level !== undefined);
    const inference = infer(taken.map(([original, delivered]) => [delivered - original]));
    if (!inference) return none;
    const short = games.length - taken.length;
    return {
      ...none,
      original: mean(taken.map(([original]) => original)),
      delivered: mean(taken.map(([, delivered]) => delivered)),
      estimate: inference.estimate,
      ci: inference.ci,
      p: inference.p,
      games: taken.length,
      note: short > 0 ? `Without ${short} of ${games.length} ${cluster}s, which have too little text for it.` : null,
    };
  });
}
