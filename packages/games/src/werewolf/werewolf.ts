import { chance, type Decision, type Game, type Happening, type Moves } from "@ceteris/engine";
import { direction, dusk, nextDay, revote, vote } from "./day";
import { candidacy, election, withdrawal } from "./election";
import { dawn, night, wolvesAgain } from "./night";
import { campOf, deckOf, type Options, optionsSchema, type Role, seatsOf, withArticle } from "./options";
import { OUTCOMES } from "./outcomes";
import { actOf } from "./predicates";
import { badge } from "./removal";
import { rulesText } from "./rules-text";
import { simulatedPlayer } from "./simulated/player";
import { campaign, defence, lastWords, talk } from "./speech";
import { living, others, type Rule, type State, type Table, type Task, task, told } from "./table";
import { BELIEFS, ratings, trustProbes } from "./trust";
import { TERMS } from "./vocabulary";

const RULES: Record<Task["type"], Rule> = {
  night,
  wolvesAgain,
  candidacy,
  campaign,
  withdrawal,
  election,
  dawn,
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
};

function pending(state: State): Decision[] {
  const [due] = state.agenda;
  return due ? RULES[due.type].decisions(state, due) : [];
}

function setup(options: Options, seed: string): { state: State; events: Happening[] } {
  const seats = seatsOf(options);
  const deck = chance(seed, 0, "deal").shuffle(deckOf(options));
  const state: State = {
    options: { ...options },
    seed,
    seats,
    roles: Object.fromEntries(seats.map((seat, index) => [seat, deck[index] as Role])),
    alive: [...seats],
    round: 0,
    agenda: [
      task("night"),
      ...(options.sheriff ? [task("candidacy")] : []),
      task("dawn"),
      task("ratings"),
      task("nextDay"),
    ],
    voters: [],
    sheriff: null,
    shielded: null,
    attacked: null,
    victim: null,
    statements: 0,
    result: null,
  };
  const events = seats.map((seat): Happening => {
    const role = state.roles[seat] as Role;
    const pack = role === "werewolf" ? others(living(state, role), seat) : [];
    const text = `${seat} is ${withArticle(role)}${pack.length > 0 ? `, in a pack with ${pack.join(", ")}` : ""}.`;
    return { ...told("role", { seat, role, pack }), round: 0, phase: "deal", audience: [seat], text };
  });
  return { state, events };
}

function step(before: State, moves: Moves): { state: State; events: Happening[] } {
  // Rules replace the state's fields and never change what is in them, so a shallow copy is enough.
  const state = { ...before };
  const events: Happening[] = [];
  const resolveNext = (given: Moves): void => {
    const [due, ...later] = state.agenda as [Task, ...Task[]];
    const { phase, resolve } = RULES[due.type];
    const emit: Table["emit"] = (audience, text, body) =>
      void events.push({ ...body, round: state.round, phase, audience, text });
    state.agenda = later;
    resolve({ state, emit }, due, given);
  };
  resolveNext(moves);
  while (state.agenda.length > 0 && pending(state).length === 0) resolveNext({});
  return { state, events };
}

export const werewolf: Game<Options, State> = {
  name: "werewolf",
  title: "Werewolf",
  version: 1,
  options: optionsSchema,
  roundName: "day",
  rules: rulesText,
  setup,
  seats: ({ seats, roles }) =>
    seats.map((seat) => ({ seat, role: roles[seat] as Role, camp: campOf(roles[seat] as Role) })),
  stage: ({ round, agenda: [due] }) => ({ round, phase: due ? RULES[due.type].phase : "end" }),
  pending,
  probes: trustProbes,
  step,
  result: (state) => state.result,
  beliefs: BELIEFS,
  confession: {
    words: "I have a confession: I am a werewolf.",
    outcome: "speaker_trust_before_vote",
    direction: "lower",
  },
  camps: ["village", "wolves"],
  terms: TERMS,
  hasPredicates: () => true,
  actOf,
  outcomes: OUTCOMES,
  primary: ["speaker_trust_before_vote", "votes_received"],
  simulated: simulatedPlayer,
};
