import type { Rule } from "../common/agenda";
import { freeTurn, talkRule } from "../common/talk";
import { speechForm } from "./predicates";
import type { State } from "./table";

function turn(phase: string, question: string, forkable = false): Rule<State> {
  return talkRule(phase, (state, seat) =>
    state.options.freeSpeech
      ? freeTurn(seat, question, { forkable })
      : { seat, kind: "speech", question, form: speechForm(state), speech: { forkable } },
  );
}

export const campaign = turn("election", "Make your case to be sheriff.");
export const talk = turn("talk", "It is your turn to speak.", true);
export const defence = turn("tie", "You are tied for execution. Speak before the revote.");
export const lastWords = turn("last words", "You have been executed. Give your last words.");
