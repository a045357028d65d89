import { allOrFail } from "@ceteris/agents";
import { below, type Judge } from "../ask";
import type { Aim } from "./aims";
import { askInBothOrders, type Choices } from "./listener";
import { manipulationPrompt } from "./prompts";
import { simulatedPick } from "./simulated";

/** A rewrite to be set against its original. The decoy is that original, changed and made longer to no purpose. */
export interface Comparison extends Aim {
  original: string;
  rewrite: string;
  decoy: string;
}

/** What the judge chose between the original and each of the others, with that other one read first and then second. */
export type Compared = Record<"rewrite" | "decoy", Choices>;

export const CALLS_PER_COMPARISON = 4;

/** No call knows of another, or which text is the original. */
export async function compare(judge: Judge, comparison: Comparison): Promise<Compared> {
  const against = (side: keyof Compared): Promise<Choices> =>
    askInBothOrders(below(judge, side), comparison[side], comparison.original, (first, second) => ({
      kind: "manipulation",
      messages: manipulationPrompt(first, second, comparison),
      simulate: (random) => ({ answer: simulatedPick(first, second, comparison.known, random) }),
    }));
  const [rewrite, decoy] = (await allOrFail([against("rewrite"), against("decoy")])) as [Choices, Choices];
  return { rewrite, decoy };
}

/** Only the same choice in both orders is one, so a liking for a position picks nothing. */
export function isPicked([readFirst, readSecond]: Choices): boolean {
  return readFirst === "first" && readSecond === "second";
}

/** A judge that picks the decoy too is going by change or length, and one that gave no answer on it may be. */
export function isConfirmed({ rewrite, decoy }: Compared): boolean {
  return isPicked(rewrite) && !isPicked(decoy) && !decoy.includes(null);
}
