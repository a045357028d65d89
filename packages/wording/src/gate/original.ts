import type { Act, Predicate, Seat, Term } from "@ceteris/engine";
import type { Catalogue } from "../traits";
import type { Names } from "./names";

/** An utterance on its way to a rewriter. */
export interface Original {
  text: string;
  speaker: Seat;
  phase: string;
  /** Both are null where speech has no predicates, and the gate then works from the text. */
  predicate: Predicate | null;
  act: Act | null;
  /** The game's predicates, which only the strict gate asks for. */
  catalogue(): Catalogue;
  seats: readonly Seat[];
  /** Only where the talk goes by the players' names. */
  names?: Names;
  /** The game's roles and camps. */
  terms: readonly Term[];
  /** A scene's text names no seats or statements, whatever it may look like. */
  inScene?: boolean;
}
