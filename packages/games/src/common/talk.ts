import { type Decision, type Move, record, type Seat } from "@ceteris/engine";
import { type Rule, type Table, told } from "./agenda";

/** A turn of speech with no predicates. */
export function freeTurn(seat: Seat, question: string, speech: { forkable: boolean; maxWords?: number }): Decision {
  const form = record({ message: { type: "text" } });
  return { seat, kind: "speech", question, form, speech: { ...speech, free: true } };
}

/**
 * The table hears the delivered words. What lay behind them is on record for researchers, and for the seats in
 * `asMeant`, who read it in their place. An edit may say something else, so everyone reads that, and it has no predicate.
 */
export function speak(
  { state, emit }: Table<{ statements: number }>,
  seat: Seat,
  move: Move | undefined,
  asMeant: readonly Seat[] = [],
): void {
  const utterances = move?.type === "speech" ? move.utterances : [];
  if (utterances.length === 0)
    emit("all", `${seat} says nothing.`, told("silence", { seat, byDefault: move?.type !== "speech" }));
  for (const { predicate, natural, delivered, edited } of utterances) {
    state.statements += 1;
    const id = `s${state.statements}`;
    emit("all", delivered, { type: "said", seat, id });
    emit(edited ? [] : [...asMeant], natural, { type: "meant", seat, id, predicate: edited ? null : predicate });
  }
}

/** The rule for a task whose one seat speaks. */
export function talkRule<State extends { statements: number }>(
  phase: string,
  ask: (state: State, seat: Seat) => Decision,
): Rule<State> {
  return {
    phase,
    decisions: (state, { seats }) => seats.map((seat) => ask(state, seat)),
    resolve: (table, { seats: [seat] }, moves) => speak(table, seat as Seat, moves[seat as Seat]),
  };
}
