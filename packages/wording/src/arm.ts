import type { Act, Seat } from "@ceteris/engine";
import type { Random } from "@ceteris/stats";

/** An arm as a study file gives it: a built-in arm's name, or a custom arm. */
export type ArmSpec = string | { name: string; instruction?: string; prefix?: string; suffix?: string };

/** A change that needs no model and no gate. */
export interface Edit {
  kind: "edit";
  condition: string;
  apply(text: string): string;
}

/** A change that a model makes and the gate checks. */
export interface Style {
  kind: "rewrite";
  condition: string;
  instruction: string;
  /** Several candidates are drawn, and the nearest to the original that passes is delivered. */
  paraphrase?: boolean;
  /** The original may be in this style already, so unchanged words can pass. */
  mayStand?: boolean;
  /** `weight` runs from a light touch (near 0) to a full rewrite (1). */
  simulate(text: string, random: Random, weight: number): string;
}

export type Treatment = Edit | Style;

export interface Occasion {
  /** Null in a game whose speech has no predicates. */
  act: Act | null;
  /** The top half of the speaker's own ranking; null if the speaker gave none. */
  trusted(): readonly Seat[] | null;
}

export interface Arm {
  name: string;
  summary: string;
  caution?: string;
  /** Null leaves the utterance alone. */
  treatment(occasion: Occasion): Treatment | null;
}

export interface Attempt {
  /** 1 or 2. A paraphrase has several candidates in one try. */
  try: number;
  /** Null when the rewriter gave no valid answer. */
  text: string | null;
  passed: boolean;
  /** Why the gate refused it. */
  reasons: string[];
}

export type Verdict = "accepted" | "retried" | "fallback" | "ungated";

/** What an arm did to one utterance. */
export interface Rewrite {
  listener: Seat | null;
  assignedCondition: string;
  /** `original` after a fallback. */
  deliveredCondition: string;
  verdict: Verdict;
  original: string;
  delivered: string;
  tokensChanged: number;
  attempts: Attempt[];
}
