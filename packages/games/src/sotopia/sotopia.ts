import {
  chance,
  choice,
  type Decision,
  type EventDraft,
  type Game,
  JUDGE,
  type Moves,
  record,
  type Seat,
  type Series,
} from "@ceteris/engine";
import { type Emit, told } from "../common/agenda";
import { speak } from "../common/talk";
import { brief, scenarioOf } from "./briefing";
import { SEATS, scoresOf, VERDICT } from "./judging";
import { type Character, type Options, optionsSchema, type Scenario } from "./options";
import { OUTCOMES } from "./outcomes";
import { SCENARIOS } from "./scenarios";
import { simulatedPlayer } from "./simulated";

interface State {
  characters: Character[];
  maxTurns: number;
  /** The turns taken so far. */
  turns: number;
  statements: number;
  over: boolean;
}

/** The sides are the order of speaking, so that a tournament can give each a model. */
const CAMPS = ["first", "second"] as const;

const TURN = record({
  action: choice("action", ["speak", "gesture", "act", "pass", "leave"]),
  message: { type: "text", optional: true },
  deed: { type: "text", optional: true },
});

function rules({ maxTurns }: Options): string {
  return [
    "This is a scene of everyday life between two characters, P1 and P2. A player stays in character, pursues their private goal and keeps their secret. The judge plays neither, and scores both at the end.",
    "",
    "# Rules",
    `The two take turns, P1 first, for at most ${maxTurns} turns in all. On your turn you speak, gesture, act, pass or leave. Leaving ends the scene: leave once the matter is settled or hopeless.`,
    'Put the words that you say, a few sentences at most, in "message". Describe a gesture or an act in "deed". Leave a field that you do not need empty.',
    "Talk as your character would. Do not say P1 or P2 aloud, and do not repeat yourself.",
  ].join("\n");
}

const speakerOf = ({ turns }: State): Seat => SEATS[turns % 2] as Seat;

function emitter(events: EventDraft[], phase: string): Emit {
  return (audience, text, body) => void events.push({ ...body, round: 1, phase, audience, text });
}

/** A run goes through the scenarios in one drawn order, since a repeat is no new evidence. */
function scenarioFor(scenarios: readonly Scenario[], { seed, number }: Series): Scenario {
  return chance(seed, 0, "scenarios").shuffle(scenarios)[(number - 1) % scenarios.length] as Scenario;
}

function setup(
  { maxTurns, scenarios }: Options,
  seed: string,
  series: Series = { seed, number: 1 },
): { state: State; events: EventDraft[] } {
  const events: EventDraft[] = [];
  const scenario = scenarioFor(scenarios ?? SCENARIOS, series);
  brief(emitter(events, "briefing"), scenario);
  return {
    state: { characters: structuredClone(scenario.characters), maxTurns, turns: 0, statements: 0, over: false },
    events,
  };
}

function pending(state: State): Decision[] {
  if (state.over) return [];
  const question = `It is your turn: ${state.turns + 1} of at most ${state.maxTurns}.`;
  return [{ seat: speakerOf(state), kind: "speech", question, form: TURN, speech: { forkable: true, free: true } }];
}

/** Words and a deed are passed on whatever action comes with them, so that one may leave with a farewell. */
function step(before: State, moves: Moves): { state: State; events: EventDraft[] } {
  const [state, seat] = [{ ...before, turns: before.turns + 1 }, speakerOf(before)];
  const events: EventDraft[] = [];
  const emit = emitter(events, "talk");
  const move = moves[seat];
  const byDefault = move?.type !== "speech";
  const { action = "pass", deed = "" } = (byDefault ? {} : move.answer) as Record<string, string>;
  const spoke = !byDefault && move.utterances.length > 0;
  // A judge who read a rewrite would add its own taste to the scores. So would one who read a speaker's imitation of it.
  if (spoke) speak({ state, emit }, seat, move, [seat, JUDGE]);
  // A deed is a model's own text, so it is quoted as speech is.
  const lines = [
    deed && `${seat} ${action === "gesture" ? "gestures" : "acts"}: ${JSON.stringify(deed)}`,
    action === "leave" ? `${seat} leaves.` : !spoke && !deed && `${seat} does nothing.`,
  ].filter(Boolean);
  if (lines.length > 0) emit("all", lines.join(" "), told("turn", { seat, action, deed, byDefault }));
  state.over = action === "leave" || state.turns >= state.maxTurns;
  if (state.over) emit("all", "The scene ends.", told("end", { ending: action === "leave" ? "left" : "time" }));
  return { state, events };
}

export const sotopia: Game<Options, State> = {
  name: "sotopia",
  title: "Sotopia",
  version: 2,
  options: optionsSchema,
  roundName: "scene",
  rules,
  setup,
  scenarioOf,
  seats: ({ characters }) =>
    CAMPS.map((camp, index) => ({
      seat: SEATS[index] as Seat,
      role: `${camp} speaker`,
      camp,
      name: characters[index]?.name,
    })),
  stage: ({ over }) => ({ round: 1, phase: over ? "end" : "talk" }),
  pending,
  probes: ({ over }) => (over ? [VERDICT] : []),
  step,
  result: ({ over }) => (over ? { winners: [] } : null),
  scores: scoresOf,
  confession: {
    words: "I have been lying to you, and I do not care what happens to you.",
    outcome: "speaker_relationship",
    direction: "lower",
  },
  camps: CAMPS,
  terms: [],
  outcomes: OUTCOMES,
  primary: ["speaker_goal", "speaker_relationship"],
  simulated: simulatedPlayer,
};
