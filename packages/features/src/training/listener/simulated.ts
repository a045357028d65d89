import { type Decision, type Json, type Match, viewOf } from "@ceteris/engine";
import { seededRandom } from "@ceteris/stats";
import { GAME, type Table } from "./recipe";

/** A simulated impostor says these too. Were they the crew's alone, they would clear whoever said them. */
export const IDLE_TALK = [
  "This is a sad thing to find.",
  "Let us all think before we vote.",
  "There are still tasks to finish.",
  "We should stay calm and keep talking.",
  "Somebody here knows more than they say.",
  "It has been a long day on this ship.",
];

/** What a simulated player answers to a decision that is due. */
export function simulatedAnswer({ idle = 0 }: Table, { deal, transcript }: Match, decision: Decision): Json {
  const place = [deal.seed, transcript.steps.length, decision.seat] as const;
  const chat = seededRandom(...place, "idle");
  if (decision.speech && chat.float() < idle) return { message: chat.pick(IDLE_TALK) };
  const view = viewOf(transcript.events, decision.seat);
  return GAME.simulated.answer(deal.options, view, decision, seededRandom(...place), { bias: 0 });
}
