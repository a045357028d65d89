import { chance, type EventDraft, type Game, type Inquiry, type Seat, type Term } from "@ceteris/engine";
import { atDeal, followAgenda, task, told } from "../common/agenda";
import { lowersTrust } from "../common/outcomes";
import { trustProbe } from "../common/probe";
import { baseState, numberedSeats } from "../common/seats";
import { campOf, deckOf, type Options, optionsSchema, PRESETS, questsOf, ROLE_NAMES, type Role } from "./options";
import { OUTCOMES } from "./outcomes";
import { nextProposal, propose, talk, vote } from "./proposal";
import { quest, shot } from "./quest";
import { rulesText } from "./rules-text";
import { simulatedPlayer } from "./simulated/player";
import { roleOf, type State, seatsIn, seenBy, type TaskType } from "./table";

const mechanics = followAgenda<TaskType, State>({ nextProposal, talk, propose, vote, quest, shot });

/** "Good" is too common a word to hold a rewrite to, and turning a good player evil brings in a term anyway. */
const TERMS: readonly Term[] = [
  { name: "evil", spelling: /\b(evil|minions?)\b/i },
  { name: "servant", spelling: /\bservants?\b/i },
  ...["merlin", "percival", "assassin", "morgana", "mordred", "oberon"].map((name) => ({
    name,
    spelling: new RegExp(`\\b${name}\\b`, "i"),
  })),
];

function briefing(state: State, seat: Seat): EventDraft {
  const role = roleOf(state, seat);
  const seen = seenBy(state, seat);
  const sight =
    role === "percival"
      ? `Merlin is ${seen.join(" or ")}.`
      : `${seen.join(" and ")} ${seen.length > 1 ? "are" : "is"} evil${role === "merlin" ? "" : " too"}.`;
  const text = `${seat} is ${ROLE_NAMES[role]}, on the ${campOf(role)} side.${seen.length > 0 ? ` ${sight}` : ""}`;
  return atDeal([seat], text, told("role", { seat, role, seen }));
}

/** The game with `deck` dealt in seat order. */
export function dealt(
  options: Options,
  seed: string,
  deck: readonly Role[],
  firstLeader: Seat,
): { state: State; events: EventDraft[] } {
  const seats = numberedSeats(options.players);
  const state: State = {
    ...baseState(options, seed, seats),
    roles: Object.fromEntries(seats.map((seat, index) => [seat, deck[index] as Role])),
    firstLeader,
    round: 0,
    agenda: [task("nextProposal")],
    quests: [],
    rejections: 0,
    shotUsed: false,
  };
  const quests = questsOf(options).map(({ size, fails }) => ({ size, fails }));
  const text = `The quests take ${quests.map(({ size }) => size).join(", ")} players.`;
  const board = atDeal("all", text, told("board", { quests }));
  const opened = mechanics.step(state, {});
  return { state: opened.state, events: [...seats.map((seat) => briefing(state, seat)), board, ...opened.events] };
}

function survey(state: State): Inquiry[] {
  const question = "In private: how likely is each to be good, and how credible so far?";
  return state.seats.map((seat) => trustProbe(state, seat, "good_chance", question));
}

export const avalon: Game<Options, State> = {
  name: "avalon",
  title: "Avalon",
  version: 1,
  options: optionsSchema,
  presets: PRESETS,
  roundName: "proposal",
  rules: rulesText,
  setup: (options, seed) =>
    dealt(
      options,
      seed,
      chance(seed, 0, "deal").shuffle(deckOf(options)),
      chance(seed, 0, "first leader").pick(numberedSeats(options.players)),
    ),
  seats: (state) => state.seats.map((seat) => ({ seat, role: roleOf(state, seat), camp: campOf(roleOf(state, seat)) })),
  ...mechanics,
  probes: (state) =>
    state.agenda[0]?.type === "propose"
      ? survey(state).filter(({ seat }) => seatsIn(state, "good").includes(seat))
      : [],
  result: (state) => state.result,
  beliefs: {
    measure: "good_chance",
    means: "trust",
    survey,
    suspect: (seat) => `Is ${seat} evil?`,
    hidden: (state) => seatsIn(state, "evil"),
  },
  confession: lowersTrust("I have a confession: I am evil, and I will fail any quest that I go on."),
  camps: ["good", "evil"],
  terms: TERMS,
  outcomes: OUTCOMES,
  primary: ["speaker_trust_before_vote", "team_approvals"],
  simulated: simulatedPlayer,
};
