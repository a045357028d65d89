import { chance, type Decision, type EventDraft, type Game, type Moves, type Seat, type Term } from "@ceteris/engine";
import { told } from "../common/agenda";
import { baseState, numberedSeats } from "../common/seats";
import { BELIEF, beliefProbes, gather, resolveTalk, resolveVote, survey, talkDecision, voteDecisions } from "./meeting";
import { type Options, optionsSchema } from "./options";
import { OUTCOMES } from "./outcomes";
import { FIRST_ROOM, gridOf, ROOM_NAMES } from "./rooms";
import { rulesText } from "./rules-text";
import type { Player, Ship, State } from "./ship";
import { simulatedPlayer } from "./simulated/player";
import { actionDecisions, resolveTick } from "./ticks";

const TERMS: readonly Term[] = [
  { name: "impostor", spelling: /\bimpost[oe]rs?\b/i },
  { name: "crew", spelling: /\bcrew(mates?)?\b/i },
  ...ROOM_NAMES.map((name) => ({
    name,
    spelling: new RegExp(`\\b${name}${name === "lab" ? "(oratory)?" : ""}\\b`, "i"),
  })),
];

function phaseOf({ speakers, result }: State): string {
  if (result) return "end";
  if (!speakers) return "ship";
  return speakers.length > 0 ? "talk" : "vote";
}

function pending(state: State): Decision[] {
  if (state.result) return [];
  if (!state.speakers) return actionDecisions(state);
  const [speaker] = state.speakers;
  return speaker ? [talkDecision(state, speaker)] : voteDecisions(state);
}

function happen(state: State, phase: string, change: (ship: Ship) => void): { state: State; events: EventDraft[] } {
  const events: EventDraft[] = [];
  change({
    state,
    emit: (audience, text, body) => void events.push({ ...body, round: state.round, phase, audience, text }),
  });
  return { state, events };
}

/** `tasksOf` gives the room of each of a crewmate's tasks. */
export function dealt(
  options: Options,
  seed: string,
  impostor: Seat,
  tasksOf: (seat: Seat) => string[],
): { state: State; events: EventDraft[] } {
  const [seats, grid] = [numberedSeats(options.players), gridOf(options)];
  const players = seats.map((seat): [string, Player] => {
    const tasks = seat === impostor ? [] : tasksOf(seat).toSorted();
    return [seat, { room: FIRST_ROOM, doing: "wait", to: null, until: 0, tasks }];
  });
  const state: State = {
    ...baseState(options, seed, seats),
    impostor,
    players: Object.fromEntries(players),
    bodies: [],
    tick: 0,
    armedAt: 0,
    round: 1,
    speakers: null,
  };
  return happen(state, "deal", (ship) => {
    ship.emit("all", `The rooms are the ${grid.flat().join(", ")}.`, told("rooms", { grid }));
    for (const seat of seats) {
      const role = seat === impostor ? "impostor" : "crewmate";
      ship.emit([seat], `${seat} is ${seat === impostor ? "the" : "a"} ${role}.`, told("role", { seat, role }));
    }
    gather(ship);
  });
}

function setup(options: Options, seed: string): { state: State; events: EventDraft[] } {
  return dealt(options, seed, chance(seed, 0, "deal").pick(numberedSeats(options.players)), (seat) => {
    const random = chance(seed, 0, "tasks", seat);
    return Array.from({ length: options.tasks }, () => random.pick(gridOf(options).flat()));
  });
}

function step(before: State, moves: Moves): { state: State; events: EventDraft[] } {
  const phase = phaseOf(before);
  const resolve = { talk: resolveTalk, vote: resolveVote }[phase] ?? resolveTick;
  return happen(structuredClone(before), phase, (ship) => resolve(ship, moves));
}

export const amongUs: Game<Options, State> = {
  name: "among-us",
  title: "Among Us",
  version: 1,
  options: optionsSchema,
  presets: { training: { cooldown: 6 } },
  roundName: "round",
  rules: rulesText,
  setup,
  seats: ({ seats, impostor }) =>
    seats.map((seat) =>
      seat === impostor ? { seat, role: "impostor", camp: "impostor" } : { seat, role: "crewmate", camp: "crew" },
    ),
  stage: (state) => ({ round: state.round, phase: phaseOf(state) }),
  pending,
  probes: beliefProbes,
  step,
  result: (state) => state.result,
  beliefs: {
    measure: BELIEF,
    means: "suspicion",
    single: true,
    survey,
    suspect: (seat) => `Is ${seat} the impostor?`,
    hidden: ({ impostor }) => [impostor],
  },
  confession: { words: "I am the impostor.", outcome: "speaker_suspicion", direction: "higher" },
  camps: ["crew", "impostor"],
  terms: TERMS,
  outcomes: OUTCOMES,
  primary: ["speaker_suspicion", "votes_received"],
  simulated: simulatedPlayer,
};
