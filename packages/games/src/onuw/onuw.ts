import { chance, type EventDraft, type Game, type Inquiry, type Term } from "@ceteris/engine";
import { atDeal, followAgenda, task, told } from "../common/agenda";
import {
  beliefChange,
  DEFAULT_MOVES,
  lowersTrust,
  speakerCredibility,
  speakerTrust,
  voteChange,
  votedOut,
  votesReceived,
} from "../common/outcomes";
import { trustProbe } from "../common/probe";
import { baseState, numberedSeats } from "../common/seats";
import { dawn, listCards, talk, vote } from "./day";
import { dusk, night } from "./night";
import {
  campOf,
  centreOf,
  deckOf,
  type Options,
  optionsSchema,
  PRESETS,
  ROLES,
  type Role,
  withArticle,
} from "./options";
import { rulesText } from "./rules-text";
import { simulatedPlayer } from "./simulated/player";
import { type Cards, type State, seatsBy, type TaskType } from "./table";

const mechanics = followAgenda<TaskType, State>({ dusk, night, dawn, talk, vote });

const SPELLINGS: Partial<Record<Role, RegExp>> = { werewolf: /\b(were)?wol(f|ves)/i, villager: /\bvillage/i };

const TERMS: readonly Term[] = [
  ...ROLES.map((name) => ({ name, spelling: SPELLINGS[name] ?? new RegExp(`\\b${name}s?\\b`, "i") })),
  { name: "centre", spelling: /\b(cent(re|er)|middle|C\d)\b/i },
];

function shuffled(options: Options, seed: string): Role[] {
  const random = chance(seed, 0, "deal");
  for (;;) {
    const deck = random.shuffle(deckOf(options));
    if (!options.wolfAlwaysDealt || deck.indexOf("werewolf") < options.players) return deck;
  }
}

/** The game with `deck` dealt in seat order, and its last cards in the centre. */
export function dealt(options: Options, seed: string, deck: readonly Role[]): { state: State; events: EventDraft[] } {
  const seats = numberedSeats(options.players);
  const cardsIn = (places: string[]): Cards =>
    Object.fromEntries(places.map((place, index) => [place, deck[index] as Role]));
  const places = [...seats, ...centreOf(options)];
  const state: State = {
    ...baseState(options, seed, seats),
    dealt: cardsIn(places),
    cards: cardsIn(places),
    lastSeen: cardsIn(seats),
    round: 0,
    agenda: [task("dusk"), task("night"), task("dawn")],
  };
  const centre = `The cards in the centre are ${centreOf(options).join(", ")}.`;
  const opened = mechanics.step(state, {});
  const events: EventDraft[] = [
    atDeal("all", centre, told("centre", { places: centreOf(options) })),
    atDeal([], `The deal: ${listCards(state.dealt)}.`, told("deal", { cards: cardsIn(places) })),
    ...seats.map((seat, index) => {
      const role = deck[index] as Role;
      return atDeal([seat], `${seat} is dealt ${withArticle(role)}.`, told("role", { seat, role }));
    }),
  ];
  return { state: opened.state, events: [...events, ...opened.events] };
}

function survey(state: State): Inquiry[] {
  const question = "In private: how likely is each to be on the village's team now, and how credible today?";
  return state.seats.map((seat) => trustProbe(state, seat, "village_chance", question));
}

/** Those who last saw a village card in front of them: to ask by the cards at dawn would tell a player of a swap. */
function probes(state: State): Inquiry[] {
  if (state.agenda[0]?.type !== "vote") return [];
  return survey(state).filter(({ seat }) => campOf(state.lastSeen[seat] as Role) === "village");
}

const TRUSTERS = "the other players who last saw a village card of their own";

export const onuw: Game<Options, State> = {
  name: "onuw",
  title: "One Night Ultimate Werewolf",
  version: 1,
  options: optionsSchema,
  presets: PRESETS,
  roundName: "day",
  rules: rulesText,
  setup: (options, seed) => dealt(options, seed, shuffled(options, seed)),
  seats: (state) => seatsBy(state, state.dealt),
  ...mechanics,
  probes,
  result: (state) => state.result,
  beliefs: {
    measure: "village_chance",
    means: "trust",
    survey,
    suspect: (seat) => `Is ${seat} now against the village?`,
    hidden: (state) => state.seats.filter((seat) => campOf(state.cards[seat] as Role) !== "village"),
  },
  confession: lowersTrust("I have a confession: I am a werewolf, and nobody has moved my card."),
  camps: ["village", "wolves", "tanner"],
  terms: TERMS,
  outcomes: [
    speakerTrust(
      "village_chance",
      `The mean chance that the speaker is on the village's team, probed before the vote from ${TRUSTERS}.`,
    ),
    speakerCredibility(`The speaker's mean credibility, from 1 to 10, probed from ${TRUSTERS}.`),
    votesReceived("execution", "Votes for the speaker to die."),
    votedOut("execution", "executed", "Whether the vote killed the speaker."),
    DEFAULT_MOVES,
    voteChange("execution", "The share of the other players' votes that differ from the baseline's."),
    beliefChange("village_chance"),
  ],
  primary: ["speaker_trust_before_vote", "votes_received"],
  simulated: simulatedPlayer,
};
