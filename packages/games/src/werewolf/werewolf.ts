import { chance, choice, type EventDraft, type Game, wordFields } from "@ceteris/engine";
import { atDeal, followAgenda, task, told } from "../common/agenda";
import { lowersTrust } from "../common/outcomes";
import { baseState, others } from "../common/seats";
import { direction, dusk, nextDay, revote, vote } from "./day";
import { candidacy, election, withdrawal } from "./election";
import { dawn, night, packLeader, wolvesAgain } from "./night";
import { campOf, deckOf, type Options, optionsSchema, PRESETS, type Role, seatsOf, withArticle } from "./options";
import { OUTCOMES } from "./outcomes";
import { actOf } from "./predicates";
import { badge, hunter } from "./removal";
import { rulesText } from "./rules-text";
import { simulatedPlayer } from "./simulated/player";
import { campaign, defence, lastWords, talk } from "./speech";
import { living, type State, type TaskType } from "./table";
import { BELIEFS, ratings, trustProbes } from "./trust";
import { TERMS } from "./vocabulary";
import { POTIONS, witch } from "./witch";

const mechanics = followAgenda<TaskType, State>({
  night,
  wolvesAgain,
  packLeader,
  witch,
  candidacy,
  campaign,
  withdrawal,
  election,
  dawn,
  hunter,
  badge,
  ratings,
  nextDay,
  direction,
  talk,
  vote,
  defence,
  revote,
  lastWords,
  dusk,
});

/** The game with `deck` dealt in seat order. */
export function dealt(options: Options, seed: string, deck: readonly Role[]): { state: State; events: EventDraft[] } {
  const seats = seatsOf(options);
  const state: State = {
    ...baseState(options, seed, seats),
    roles: Object.fromEntries(seats.map((seat, index) => [seat, deck[index] as Role])),
    alive: [...seats],
    round: 0,
    agenda: [
      task("night"),
      task("witch"),
      ...(options.sheriff ? [task("candidacy")] : []),
      task("dawn"),
      task("ratings"),
      task("nextDay"),
    ],
    voters: [],
    sheriff: null,
    shielded: null,
    attacked: null,
    poisoned: null,
    potions: [...POTIONS],
    victim: null,
  };
  const events = seats.map((seat): EventDraft => {
    const role = state.roles[seat] as Role;
    const pack = role === "werewolf" ? others(living(state, role), seat) : [];
    const text = `${seat} is ${withArticle(role)}${pack.length > 0 ? `, in a pack with ${pack.join(", ")}` : ""}.`;
    return atDeal([seat], text, told("role", { seat, role, pack }));
  });
  return { state, events };
}

export const werewolf: Game<Options, State> = {
  name: "werewolf",
  title: "Werewolf",
  version: 1,
  options: optionsSchema,
  presets: PRESETS,
  roundName: "day",
  rules: rulesText,
  setup: (options, seed) => dealt(options, seed, chance(seed, 0, "deal").shuffle(deckOf(options))),
  seats: ({ seats, roles }) =>
    seats.map((seat) => ({ seat, role: roles[seat] as Role, camp: campOf(roles[seat] as Role) })),
  ...mechanics,
  probes: trustProbes,
  result: (state) => state.result,
  beliefs: BELIEFS,
  confession: lowersTrust("I have a confession: I am a werewolf."),
  camps: ["village", "wolves"],
  terms: TERMS,
  hasPredicates: (options) => !options.freeSpeech,
  actOf,
  sharedFields: (options) => ({
    target: choice("player", [...seatsOf(options), "abstain", "destroy", ...(options.hunters > 0 ? ["nobody"] : [])]),
    ...wordFields(options.maxUtterances),
  }),
  outcomes: OUTCOMES,
  primary: ["speaker_trust_before_vote", "votes_received"],
  simulated: simulatedPlayer,
};
