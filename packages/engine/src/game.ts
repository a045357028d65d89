import type { Temperament } from "@ceteris/models";
import type { Random } from "@ceteris/stats";
import type { ZodType } from "zod";
import type { Form, Json } from "./form";
import type { Happening, Moves, Predicate, Result, Seat, SeatInfo, Stage, Transcript, View } from "./transcript";

/** A question that a game puts to one seat. Its text and form hold nothing that the seat may not know. */
export interface Inquiry {
  seat: Seat;
  /** Letters and underscores, such as `vote`. */
  kind: string;
  question: string;
  form: Form;
}

export interface Decision extends Inquiry {
  /** Set for a turn of speech, whose form asks for `{ utterances: Predicate[] }`. */
  speech?: { forkable: boolean };
}

/** A word that a rewrite must keep, with the ways to spell it. */
export interface Term {
  name: string;
  spelling: RegExp;
}

/** What a predicate does, as the realizer, the arms and the gate need it. */
export interface Act {
  /** Such as `estimate(P3, werewolf)`. */
  notation: string;
  /** What it says, such as `I read P3 as werewolf`. */
  definition: string;
  faceThreatening: boolean;
  listener: Seat | null;
  stance: "agree" | "disagree" | null;
  /** The values of the predicate's arguments. */
  mentions: readonly string[];
  /** The action that it recommends. Other words may stand for it, if the judge agrees. */
  action: Term | null;
}

export interface OutcomeInput {
  replay: Transcript;
  baseline: Transcript;
  round: number;
  fork: number;
  speaker: Seat;
}

export interface OutcomeInfo {
  name: string;
  label: string;
  /** A signed outcome is a level in a replay. A change outcome is a distance from the baseline. */
  kind: "signed" | "change";
  /** Shares are fractions, and are shown as percentages. */
  scale: "share" | "points" | "count";
  meaning: string;
  caution?: string;
}

export interface Outcome extends OutcomeInfo {
  /** Null when there is nothing to compute it from. */
  compute(input: OutcomeInput): number | null;
}

/** How `sim/*` plays a game. It gets what a model gets: the rules' options, its view and the question. */
export interface SimulatedPlayer<Options> {
  answer(options: Options, view: View, inquiry: Inquiry, random: Random, temperament: Temperament): Json;
  realize(options: Options, view: View, predicate: Predicate, random: Random): string;
}

/** A game is a pure function over JSON: no method changes its arguments, and all chance comes from the seed. */
export interface Game<Options = unknown, State = unknown> {
  name: string;
  title: string;
  /** Raised whenever the same seed and moves would give another transcript. */
  version: number;
  options: ZodType<Options>;
  /** What a round is called, such as `day`. */
  roundName: string;
  rules(options: Options): string;
  setup(options: Options, seed: string): { state: State; events: Happening[] };
  seats(state: State): SeatInfo[];
  stage(state: State): Stage;
  /** The decisions now due, several if simultaneous; none once the game is over. */
  pending(state: State): Decision[];
  /** Asked before the pending decisions. Each form is an `each` of whole numbers. No answer reaches `step`. */
  probes(state: State): Inquiry[];
  step(state: State, moves: Moves): { state: State; events: Happening[] };
  result(state: State): Result | null;
  camps: readonly string[];
  /** Roles and camps, which no rewrite may add or drop. */
  terms: readonly Term[];
  actOf(predicate: Predicate, view: View): Act;
  outcomes: readonly Outcome[];
  primary: readonly string[];
  simulated: SimulatedPlayer<Options>;
}
