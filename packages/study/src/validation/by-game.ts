import { createInference, type Inference, mean } from "@ceteris/stats";
import { groupBy } from "../groups";

/** One passage's value, or null where it has none. */
export interface Observed {
  game: number;
  value: number | null;
}

/** A mean in which games weigh equally. With nothing to take it from, its numbers are null. */
export interface Estimated extends Pick<Inference, "ci" | "bootstrap" | "games"> {
  estimate: number | null;
  p: number | null;
  passages: number;
}

export type Estimator = (observed: readonly Observed[]) => Estimated;

function byGame(observed: readonly Observed[]): number[][] {
  return [...groupBy(observed, ({ game }) => game).values()].map((own) => own.flatMap(({ value }) => value ?? []));
}

export function meanByGame(observed: readonly Observed[]): number | null {
  return mean(byGame(observed).flatMap((values) => mean(values) ?? []));
}

export function estimatorFor(seed: number): Estimator {
  const infer = createInference({ seed, weighting: "games" });
  return (observed) => {
    const inferred = infer(byGame(observed));
    if (!inferred) return { estimate: null, ci: null, bootstrap: null, p: null, games: 0, passages: 0 };
    const { units, ...rest } = inferred;
    return { ...rest, passages: units };
  };
}
