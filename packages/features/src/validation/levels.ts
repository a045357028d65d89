import { BANDS, type Rating, ratingSchema } from "@ceteris/wording/judges";
import { z } from "zod";
import { estimatedSchema, estimatorFor } from "./by-game";
import { speechIn } from "./english";
import { clusterOf, type Passage } from "./passages";
import type { Design } from "./settings";
import { conditionsOf, contrastsOf } from "./versions";

/** `rating` is null when the rater gave no band with a true quote. */
export interface Rated {
  arm: string;
  model: string;
  rating: Rating | null;
}

export const levelsSchema = z.object({
  bands: z.array(
    z.object({ arm: z.string(), counts: z.record(ratingSchema.shape.band, z.number()), unrated: z.number() }),
  ),
  contrasts: z.array(estimatedSchema.extend({ a: z.string(), b: z.string() })).describe("In bands: from A to B is +1."),
  evidence: z.array(ratingSchema.extend({ game: z.number(), seat: z.string(), arm: z.string() })),
});
export type Levels = z.output<typeof levelsSchema>;

/** The bands are those of standard English. */
export function conditionsToRate(rewriting: Design["rewriting"]): string[] {
  return conditionsOf(rewriting).filter((arm) => speechIn(rewriting, arm) === "standard");
}

export function summarizeLevels(
  { rewriting, seed }: Design,
  passages: readonly { passage: Omit<Passage, "utterances">; ratings: readonly Rated[] }[],
): Levels {
  const all = passages.flatMap(({ passage: { game, seat }, ratings }) =>
    ratings.map(({ arm, rating }) => ({ game, seat, arm, rating })),
  );
  const rated = conditionsToRate(rewriting);
  const bands = rated.map((arm) => {
    const count = (band?: string): number =>
      all.filter((each) => each.arm === arm && each.rating?.band === band).length;
    return { arm, counts: { A: count("A"), B: count("B"), C: count("C") }, unrated: count() };
  });
  const estimate = estimatorFor(seed);
  const contrasts = contrastsOf(rewriting)
    .filter((pair) => pair.every((arm) => rated.includes(arm)))
    .map(([a, b]) => {
      const observed = passages.map(({ passage, ratings }) => {
        const [first, second] = [a, b].map((arm) => ratings.find((each) => each.arm === arm)?.rating);
        return {
          game: clusterOf(passage),
          value: first && second ? BANDS.indexOf(first.band) - BANDS.indexOf(second.band) : null,
        };
      });
      return { a, b, ...estimate(observed) };
    });
  return { bands, contrasts, evidence: all.flatMap(({ rating, ...where }) => (rating ? { ...where, ...rating } : [])) };
}
