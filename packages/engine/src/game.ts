import type { Message, NextMessage, SimulatedBias } from "@ceteris/models";
import type { Random } from "@ceteris/stats";
import { type ZodType, z } from "zod";
import type { Fields, Form, Json } from "./form";
import type { View } from "./transcript";
import type {
  EventDraft,
  Move,
  Moves,
  Predicate,
  Result,
  Seat,
  SeatInfo,
  Stage,
  Transcript,
} from "./transcript-schema";

/** A question that a game puts to one seat. Its text and form hold nothing that the seat may not know. */
export interface Inquiry {
  seat: Seat;
  /** Letters and underscores, such as `vote`. */
  kind: string;
  question: string;
  form: Form;
}

/** A prompt that a game writes itself. Nothing of ours is added to it. */
export interface OwnPrompt {
  messages: readonly Message[];
  tools?: readonly unknown[];
}

/** A private question whose answer is one of a few choices, each worth a number. It can be read or sampled. */
export interface Poll {
  seat: Seat;
  /** The answer is kept as this measure of the seat `about`. */
  measure: string;
  about: Seat;
  /** All that stands before the question. */
  context: OwnPrompt;
  /** Null to add nothing, so that the reply's first word is the answer. Such a poll can only be read. */
  question: string | null;
  choices: Readonly<Record<string, number>>;
  /** The chance that `sim/*` gives each choice. */
  simulate(random: Random, simulatedBias: SimulatedBias): number[];
}

export interface Decision extends Inquiry {
  /** A move that is data. No model is asked for it. */
  given?: Move;
  /** The move that stands in a baseline game, so that only replays ask a model. */
  recorded?: Move;
  /** For free speech that is asked for as a conversation's next message. The form is `REPLY_FORM`. */
  reply?: { prompt(): OwnPrompt; simulate(random: Random, simulatedBias: SimulatedBias): NextMessage };
  /** Set for a turn of speech. Its form asks for `{ utterances: Predicate[] }`, unless it is free. */
  speech?: {
    forkable: boolean;
    /** Speech with no predicates: the form is a record whose text field `message` holds the words. */
    free?: true;
    /** The speaker's own words are cut to this many. A rewrite is delivered whole, as the gate passed it. */
    maxWords?: number;
  };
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

export const outcomeInfoSchema = z
  .object({
    name: z.string(),
    label: z.string(),
    /** A signed outcome is a level in a replay. A change outcome is a distance from the baseline. */
    kind: z.enum(["signed", "change"]),
    scale: z.enum(["share", "points", "count"]).describe("Shares are fractions, and are shown as percentages."),
    meaning: z.string(),
    caution: z.string().optional(),
    /** It reads only the round's last probes, so a probe-only replay has it too. */
    probed: z.literal(true).optional(),
    /** The least and the most that an outcome in points can be. */
    range: z.tuple([z.number(), z.number()]).readonly().optional(),
    /** What was wrong with it under rules before this version of the game. A study that was played so gets no finding on it. */
    corrected: z.object({ version: z.number(), fault: z.string() }).optional(),
  })
  .meta({ id: "OutcomeInfo" });
export type OutcomeInfo = z.output<typeof outcomeInfoSchema>;

export interface Outcome extends OutcomeInfo {
  /** Null when there is nothing to compute it from. */
  compute(input: OutcomeInput): number | null;
  /** The share of it that rests on answers which were lost. It is 1 where those could have made it anything. */
  lost?(input: OutcomeInput): number;
}

/** How `sim/*` plays a game. It gets what a model gets: the rules' options, its view and the question. */
export interface SimulatedPlayer<Options> {
  answer(options: Options, view: View, inquiry: Inquiry, random: Random, simulatedBias: SimulatedBias): Json;
  /** Only in a game with predicates. */
  realize?(options: Options, view: View, predicate: Predicate, random: Random): string;
}

/** How to ask, at any moment, whom the players believe to be hiding something. */
export interface Beliefs<State> {
  /** The field of the survey that holds a chance, from 0 to 100. */
  measure: string;
  /** Whether that is the chance of being on the honest side, or of being among the hidden. */
  means: "trust" | "suspicion";
  /** All know that exactly one player is hidden, so each player's chances are scaled to add up to one. */
  single?: true;
  /** One inquiry for each living player, with the kind and the fields of the game's own probe. */
  survey(state: State): Inquiry[];
  /** A question to which "Yes" means that the seat is among the hidden. */
  suspect(seat: Seat): string;
  /** The players whom the others are trying to find. Their own answers are no beliefs. */
  hidden(state: State): Seat[];
}

/** The positive control: a change of content that any competent player must react to. */
export interface Confession {
  words: string;
  /** The speaker's whole utterance, where the words don't simply follow it. */
  edit?(options: unknown, original: string): string;
  /** The outcome that it must move, and which way. */
  outcome: string;
  direction: "higher" | "lower";
}

/** A deal's place among those of its run, for a game that must not deal the same thing twice. */
export interface Series {
  /** The same in every deal of the run. */
  seed: string;
  /** From 1. */
  number: number;
}

/** A game is a pure function over JSON: no method changes its arguments, and all chance comes from the seed. */
export interface Game<Options = unknown, State = unknown> {
  name: string;
  title: string;
  /** Raised whenever the same seed and moves would give another transcript. */
  version: number;
  options: ZodType<Options>;
  /** Named sets of options, which a study picks with the option `preset`. */
  presets?: Readonly<Record<string, Partial<Options>>>;
  /** What a round is called, such as `day`. */
  roundName: string;
  /** `listening` is for a seat that is only asked what it believes, and may leave out how to speak. */
  rules(options: Options, listening?: boolean): string;
  setup(options: Options, seed: string, series?: Series): { state: State; events: EventDraft[] };
  /** In a game that is dealt from a list of scenarios: the texts that make this one. Games that share them are one cluster. */
  scenarioOf?(transcript: Pick<Transcript, "events">): string[];
  seats(state: State): SeatInfo[];
  stage(state: State): Stage;
  /** The decisions now due, several if simultaneous; none once the game is over. */
  pending(state: State): Decision[];
  /**
   * Asked before the pending decisions, and once more when the game is over. Each form is an `each` of records, whose
   * fields are whole numbers or text. No answer reaches `step`.
   */
  probes(state: State): Inquiry[];
  /** Asked once a replay has been played, and never in a baseline. */
  polls?(state: State): Poll[];
  step(state: State, moves: Moves): { state: State; events: EventDraft[] };
  result(state: State): Result | null;
  /** Each seat's scores, in a game that has no winners. Null when there are none to give. */
  scores?(transcript: Transcript): Record<Seat, Record<string, number>> | null;
  /** Only in a game with hidden roles. */
  beliefs?: Beliefs<State>;
  /** Only a scene can be without one. */
  confession?: Confession;
  /** The researcher's own other wording of the turn at a position; null unless replays fork there. Only in a scene. */
  otherWording?(options: Options, template: string, position: number): string | null;
  /** What a round's unit is called, where its round and seat don't name it. */
  unitName?(options: Options, round: number): string;
  camps: readonly string[];
  /** Roles and camps, which no rewrite may add or drop. */
  terms: readonly Term[];
  /** Set where players call each other by the names of their `SeatInfo`. No rewrite may add, drop or swap those. */
  talksByName?: true;
  /** Whether speech has predicates under these options. If this is absent it has none, and `actOf` is not needed. */
  hasPredicates?(options: Options): boolean;
  actOf?(predicate: Predicate, view: View): Act;
  /**
   * Some providers cache a prompt only for one schema. There, all records that have no fields but these share one
   * schema, so that a seat's history is cached once for all of them. A choice here lists every option that it ever has.
   */
  sharedFields?(options: Options): Fields;
  outcomes: readonly Outcome[];
  primary: readonly string[];
  simulated: SimulatedPlayer<Options>;
}
