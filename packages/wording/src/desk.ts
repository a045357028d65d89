import type { Asker, Place } from "@ceteris/models";

/** Who is asked about a rewrite, and where in the branch. */
export interface Desk {
  asker: Asker;
  rewriter: string;
  judge: string;
  /** `standard` by default. */
  gate?: "standard" | "strict";
  maxTokens: number;
  place: Place;
}

export function below(desk: Desk, segment: string): Desk {
  return { ...desk, place: { ...desk.place, path: `${desk.place.path}/${segment}` } };
}
