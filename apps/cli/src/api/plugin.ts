// What a researcher's own code is given. This is less than the engine holds, because it must never change.
import type { StudyFields } from "./schemas";

type ArmFields = Exclude<StudyFields["arms"][number], string>;
type OutcomeFields = Exclude<NonNullable<StudyFields["outcomes"]>[number], string>;

export interface Utterance {
  /** Such as `estimate`; null in a game whose speech has none. */
  predicate: string | null;
  faceThreatening: boolean;
  /** The seat that it is aimed at. */
  listener: string | null;
}

interface ArmBasics extends Pick<ArmFields, "name" | "expects" | "question"> {
  /** What it does, for the report. */
  summary: string;
  /** Which utterances it treats; all by default. */
  when?(utterance: Utterance): boolean;
}

export type Arm =
  /** A model rewrites by the instruction, and the gate checks it. */
  | (ArmBasics & Pick<ArmFields, "waive"> & { instruction: string })
  /** Your code edits the words, and nothing checks it. It must give the same edit each time, or a study can't resume. */
  | (ArmBasics & { edit(text: string): string });

export type GameEvent = { position: number; round: number; phase: string; text: string } & (
  | { type: "said"; seat: string; id: string }
  | { type: "meant"; seat: string; id: string; predicate: Record<string, string> | null }
  | { type: "voted"; seat: string; ballot: string; target: string | null; weight: number; byDefault: boolean }
  | { type: "removed"; seat: string; cause: string; role: string | null }
  | { type: "rated"; seat: string; scores: Record<string, number>; byDefault: boolean }
  | { type: "acted"; seat: string | null; action: string; target: string | null; byDefault: boolean }
  | { type: "told"; kind: string; data: Record<string, unknown> }
);

export interface Transcript {
  seats: readonly { seat: string; role: string; camp: string }[];
  events: readonly GameEvent[];
  /** Private answers: for each target, each measure. `scores` is null where no valid answer came. */
  probes: readonly {
    position: number;
    round: number;
    seat: string;
    scores: Record<string, Record<string, number>> | null;
  }[];
}

export interface Replay {
  /** From the start of the game to the end of the replayed round. */
  replay: Transcript;
  /** What it forked from, to the end of that round at least. */
  baseline: Transcript;
  round: number;
  /** The position of the forked turn. */
  fork: number;
  speaker: string;
}

export interface Outcome extends Omit<OutcomeFields, "plugin"> {
  /** Null when there is nothing to compute it from. */
  compute(replay: Replay): number | null;
}
