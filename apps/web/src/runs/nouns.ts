import type { StudySpec } from "@ceteris/experiment";
import { use } from "react";
import { StudyContext } from "./study-context";

/** What a study's pages call its parts. */
interface Nouns {
  /** What is played once, and has a page. */
  game: string;
  /** What counts as one piece of evidence. */
  cluster: string;
  /** What is replayed in each arm. */
  unit: string;
}

export function nounsOf(spec: Pick<StudySpec, "scene"> | undefined, clusters?: number): Nouns {
  if (!spec?.scene) return { game: "game", cluster: clusters === undefined ? "game" : "cluster", unit: "unit" };
  return { game: "item", cluster: "cluster", unit: spec.scene.at === "each" ? "treated turn" : "item" };
}

/** Outside a study they are those of a game. */
export function useNouns(): Nouns {
  const study = use(StudyContext);
  return nounsOf(study?.spec, study?.counts.clusters);
}
