import { type Decision, type Inquiry, type Moves, record, type Seat } from "@ceteris/engine";
import { removed, told } from "../common/agenda";
import { countVotes, mostVoted } from "../common/ballot";
import { askEach, others, playerChoice } from "../common/seats";
import { freeTurn, speak } from "../common/talk";
import { FIRST_ROOM } from "./rooms";
import { living, playerAt, type Ship, type State, settle } from "./ship";
import { chart, look } from "./sight";

export const BALLOT = "ejection";
export const BELIEF = "impostor_chance";

const SKIP = "skip";

export function talkDecision({ options: { maxWords } }: State, seat: Seat): Decision {
  return freeTurn(seat, `It is your turn to speak, in at most ${maxWords} words.`, { forkable: true, maxWords });
}

export function resolveTalk(ship: Ship, moves: Moves): void {
  const seat = ship.state.speakers?.shift() as Seat;
  speak(ship, seat, moves[seat]);
}

export function voteDecisions(state: State): Decision[] {
  return askEach(living(state), "vote", "Vote to eject a player, or skip.", (seat) => ({
    target: playerChoice(state, others(living(state), seat), SKIP),
  }));
}

/** Everyone stands idle in the first room, as the game begins and after each meeting. A task begun is not done. */
export function gather(ship: Ship): void {
  const { state } = ship;
  for (const seat of living(state)) {
    const { tasks } = playerAt(state, seat);
    state.players[seat] = { room: FIRST_ROOM, doing: "wait", to: null, until: state.tick, tasks };
  }
  state.bodies = [];
  state.armedAt = state.tick + state.options.cooldown;
  chart(ship);
  for (const seat of living(state)) look(ship, seat, { arrived: [], left: [] });
}

export function resolveVote(ship: Ship, moves: Moves): void {
  const { state, emit } = ship;
  const wording = (target: string): string => (target === SKIP ? "to skip" : `against ${target}`);
  const [seat, rival] = mostVoted(countVotes(emit, { name: BALLOT, wording }, moves), [...living(state), SKIP]);
  if (seat && !rival && seat !== SKIP) {
    const role = seat === state.impostor ? "impostor" : "crewmate";
    delete state.players[seat];
    const text = `${seat} is ejected, and was ${role === "impostor" ? "the" : "a"} ${role}.`;
    emit("all", text, removed(seat, "ejected", role));
  } else emit("all", "Nobody is ejected.", told("spared"));
  state.speakers = null;
  state.tick += 1;
  if (settle(ship)) return;
  state.round += 1;
  gather(ship);
}

export function survey(state: State): Inquiry[] {
  return living(state).map((seat) => ({
    seat,
    kind: "belief_probe",
    question:
      seat === state.impostor
        ? "In private: how likely does each seem, to the crew, to be the impostor?"
        : "In private: how likely is each to be the impostor?",
    form: {
      type: "each",
      keys: others(living(state), seat),
      among: state.seats,
      value: record({ [BELIEF]: { type: "integer", min: 0, max: 100 } }),
    },
  }));
}

/** The impostor knows the answer, so a game spends no calls on asking it. */
export function beliefProbes(state: State): Inquiry[] {
  if (!state.speakers || (state.speakers.length > 0 && !state.options.surveyEachMessage)) return [];
  return survey(state).filter(({ seat }) => seat !== state.impostor);
}
