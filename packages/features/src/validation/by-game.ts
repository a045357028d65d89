import { groupBy } from "@ceteris/experiment";
import { namedObject } from "@ceteris/input";
import { createInference, inferenceSchema, mean } from "@ceteris/stats";
import { z } from "zod";

/** One passage's value, or null where it has none. */
export interface Observed {
  game: number;
  value: number | null;
}

/** A mean in which games weigh equally. With nothing to take it from, its numbers are null. */
export const estimatedSchema = namedObject("Estimated", {
  ...inferenceSchema.pick({ ci: true, bootstrap: true, games: true }).shape,
  estimate: z.number().nullable(),
  p: z.number().nullable(),
  passages: z.number(),
});
export type Estimated = z.output<typeof estimatedSchema>;

function byGame(observed: readonly Observed[]): number[][] {
  return [...groupBy(observed, ({ game }) => game).values()].map((own) => own.flatMap(({ value }) => value ?? []));
}

export function meanByGame(observed: readonly Observed[]): number | null {
  return mean(byGame(observed).flatMap((values) => mean(values) ?? []));
}

export function estimatorFor(seed: number): (observed: readonly Observed[]) => Estimated {
  const infer = createInference({ seed, weighting: "games" });
  return (observed) => {
    const inferred = infer(byGame(observed));
    if (!inferred) return { estimate: null, ci: null, bootstrap: null, p: null, games: 0, passages: 0 };
    const { units, ...rest } = inferred;
    return { ...rest, passages: units };
  };
}
