import type { Refinement, Transcript, Utterance } from "@ceteris/engine";
import type { ReactNode } from "react";
import { RefinedTurn } from "./refined-turn";

export interface Refined extends Omit<Utterance, "refinement"> {
  refinement: Refinement;
  reply: string | null;
}

/** The refined utterances of the step at `position`. */
export function refinedAt({ steps }: Transcript, position: number): Refined[] {
  const spoken = Object.values(steps[position]?.moves ?? {}).flatMap((move) =>
    move.type === "speech" ? move.utterances : [],
  );
  return spoken.flatMap(({ refinement, ...utterance }) => {
    if (!refinement) return [];
    const next = steps[position + 1]?.moves[refinement.follower];
    const words = next?.type === "speech" ? next.utterances.map(({ delivered }) => delivered) : [];
    return { ...utterance, refinement, reply: next ? words.join(" ") : null };
  });
}

export function RefinedInPlay({ refined }: { refined: readonly Refined[] }): ReactNode {
  return refined.map(({ natural, delivered, refinement, reply }, index) => {
    const heard = (text: string): string[] => (text === delivered ? ["Delivered"] : []);
    const lines = [
      { text: natural, reward: refinement.baseReward, tags: ["Base", ...heard(natural)] },
      ...refinement.candidates.map((candidate) => ({ ...candidate, tags: heard(candidate.text) })),
    ];
    return (
      <details key={index}>
        <summary>How {refined.length > 1 ? `utterance ${index + 1}` : "this"} was refined</summary>
        <RefinedTurn {...refinement} lines={lines} reply={reply} />
      </details>
    );
  });
}
