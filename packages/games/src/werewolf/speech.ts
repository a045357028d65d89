import type { Seat } from "@ceteris/engine";
import { speechForm } from "./predicates";
import { type Rule, told } from "./table";

function turn(phase: string, question: string, forkable = false): Rule {
  return {
    phase,
    decisions: (state, { seats }) =>
      seats.map((seat) => ({ seat, kind: "speech", question, form: speechForm(state), speech: { forkable } })),
    resolve({ state, emit }, { seats }, moves): void {
      const seat = seats[0] as Seat;
      const move = moves[seat];
      if (move?.type !== "speech") {
        emit("all", `${seat} says nothing.`, told("silence", { seat, byDefault: true }));
        return;
      }
      for (const { predicate, natural, delivered } of move.utterances) {
        state.statements += 1;
        const id = `s${state.statements}`;
        emit("all", delivered, { type: "said", seat, id });
        emit([], natural, { type: "meant", seat, id, predicate });
      }
    },
  };
}

export const campaign = turn("election", "Make your case to be sheriff.");
export const talk = turn("talk", "It is your turn to speak.", true);
export const defence = turn("tie", "You are tied for execution. Speak before the revote.");
export const lastWords = turn("last words", "You have been executed. Give your last words.");
