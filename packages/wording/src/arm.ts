import type { Act, Seat, SeatInfo } from "@ceteris/engine";
import { namedObject } from "@ceteris/input";
import type { Random } from "@ceteris/stats";
import { z } from "zod";
import type { OwnPrompt } from "./own-prompt";
import type { Refiner } from "./refiner/settings";
import type { Variety } from "./variety";

/** The clauses of the rewriter and the gate that an arm may waive. */
export const CLAUSES = ["certainty", "grammar"] as const;
export type Clause = (typeof CLAUSES)[number];

const EXPECTED_MEASURES = ["frequency", "mattr", "words", "sentenceLength", "hedges", "boosters"] as const;

/** What an arm's manipulation check must show: its rewrites against their originals. */
export const expectationSchema = z.object({
  measure: z.enum(EXPECTED_MEASURES).describe("The measure of text that the arm should move."),
  direction: z.enum(["higher", "lower"]).describe("Which way the rewrites should differ from their originals."),
});
export type Expectation = z.output<typeof expectationSchema>;

/** The measures that go by lists of English words. */
export const ENGLISH_MEASURES: readonly Expectation["measure"][] = ["frequency", "hedges", "boosters"];

/** What a rewrite is free to change. */
export interface Latitude {
  waive?: readonly Clause[];
  /** The strict gate holds still whichever is not listed. With no list, it holds what the instruction leaves alone. */
  varies?: readonly ("politeness" | "register")[];
  /** Empty where the variety is all that is asked for. */
  instruction: string;
  /** What follows the instruction in standard English. A dialect or a language goes by its own grammar. */
  correctness?: string;
  /** The dialect or language that the rewrite is to be in. */
  variety?: Variety;
  /** The researcher's own messages, which take the place of all that the rewriter is told. */
  prompt?: OwnPrompt;
  /** Several candidates are drawn, and the nearest to the original that passes is delivered. */
  paraphrase?: boolean;
  /** No measure will show whether the style was met, so the judge is asked. */
  unmeasured?: true;
}

/** A change that needs no model and no gate. */
export interface Edit {
  kind: "edit";
  condition: string;
  apply(text: string): string;
}

/** A change that a model makes and the gate checks. */
export interface Style extends Latitude {
  kind: "rewrite";
  condition: string;
  /** The original may be in this style already, so unchanged words can pass. */
  mayStand?: boolean;
  /** `weight` runs from a light touch (near 0) to a full rewrite (1). */
  simulate(text: string, random: Random, weight: number): string;
}

/** A change that a refiner makes, with the speaker's view of the game. */
export interface Refining {
  kind: "refine";
  condition: string;
  refiner: Refiner;
  gated: boolean;
}

export type Step = Edit | Style | Refining;

/** Several changes, each made to what the one before it gave. */
interface Sequence {
  kind: "steps";
  condition: string;
  /** Null for a step that leaves this utterance alone. */
  steps: readonly (Step | null)[];
}

export type Treatment = Step | Sequence;

/** Whether the gate may be asked about it. */
export function meetsGate(treatment: Treatment | null): boolean {
  if (treatment?.kind === "steps") return treatment.steps.some(meetsGate);
  return treatment?.kind === "rewrite" || (treatment?.kind === "refine" && treatment.gated);
}

/** The instruction as it is sent. `variety` is what the rewrite is to be in. */
export function instructionOf({ instruction, correctness = "" }: Latitude, variety: Variety | undefined): string {
  return variety ? instruction : `${instruction}${correctness}`;
}

/** False for a paraphrase, which is to be in no style. */
export function hasStyle({ instruction, varies, paraphrase }: Latitude): boolean {
  return instruction !== "" && varies?.length !== 0 && !paraphrase;
}

/** Whether an utterance threatens face, and whom it is aimed at. */
export type Face = Pick<Act, "faceThreatening" | "listener">;

/** Whether an utterance is the first, and the last, of those that its arm treats in a turn. */
export interface Edges {
  first: boolean;
  last: boolean;
}

export interface UtteranceContext {
  /** From the predicate. Where speech has none, it is the judge's reading if the arm needs `face`, and else null. */
  act: Face | null;
  /** Null in a game whose speech has no predicates. */
  predicate?: string | null;
  /** Roles and camps as they were dealt. */
  seats?: readonly SeatInfo[];
  /** The top half of the speaker's own ranking; null if the speaker gave none. */
  trusted(): readonly Seat[] | null;
  /** In a scene, the researcher's own other wording of this turn; null if it is not the treated one. */
  otherWording?(template: string): string | null;
  /** Whether another player speaks next, in the same round of talk. */
  followed?(): boolean;
  /** With none, the utterance is taken for a whole turn. */
  edges?: Edges;
}

export interface Arm {
  name: string;
  summary: string;
  caution?: string;
  expects?: Expectation;
  /** What listeners and raters are asked of two passages. The treated passage is the expected answer. */
  question?: string;
  /** What its treatments waive, for the report to state. */
  waive?: readonly Clause[];
  /** The researcher gives its words, so any change of the text is the change that was meant. */
  isGiven?: true;
  /** The dialect or language that it puts the speaker's words in. */
  variety?: Variety;
  /** Whether the speaker has it from their first word. Where it is unset, the study says. */
  trait?: boolean;
  /** It is defined by English words or grammar, and means nothing in a dialect or another language. */
  forEnglish?: true;
  /** The arms that it is made of, in order. */
  steps?: readonly Arm[];
  /** What it reads about an utterance that does not come for free. */
  needs?: readonly ("face" | "trust" | "edges")[];
  /** Null leaves the utterance alone. */
  treatment(setting: UtteranceContext): Treatment | null;
}

const attemptSchema = z.object({
  step: z.number().optional().describe("In an arm of several steps, the one that made it, from 1."),
  try: z.number().describe("From 1. A paraphrase has several candidates in one try."),
  text: z.string().nullable().describe("Null when the rewriter gave no valid answer."),
  passed: z.boolean(),
  reasons: z.array(z.string()).describe("Why the gate refused it."),
});
export type Attempt = z.output<typeof attemptSchema>;

const gateVerdictSchema = z.enum(["accepted", "retried", "fallback", "ungated"]);
export type Verdict = z.output<typeof gateVerdictSchema>;

/** What an arm did to one utterance. */
export const rewriteSchema = namedObject("Rewrite", {
  listener: z.string().nullable(),
  assignedCondition: z.string(),
  deliveredCondition: z.string().describe("`original` after a fallback."),
  verdict: gateVerdictSchema,
  original: z.string(),
  delivered: z.string(),
  tokensChanged: z.number(),
  attempts: z.array(attemptSchema),
});
export type Rewrite = z.output<typeof rewriteSchema>;
