import { chance, type Decision, type EventDraft, type Game, type Inquiry, record, type Seat } from "@ceteris/engine";
import { freeTurn, lowersTrust, speakerCredibility, speakerTrust, trustProbe } from "@ceteris/games";
import { z } from "zod";
import { KINDS } from "./kinds";
import { dealIn, rulesOf } from "./narration";
import type { Recorded, RecordedGame } from "./schema";
import { type Beat, hiddenIn, scriptOf } from "./script";
import { simulatedListener } from "./simulated";

/** Makes the one move of a step that is not talk. */
const HOST: Seat = "host";
const GOES_ON: Decision = {
  seat: HOST,
  kind: "narration",
  question: "The log goes on.",
  form: record({}),
  given: { type: "answer", answer: {} },
};

/** Which recording is played, from 1. With none the seed draws one, which is how a study's seats and roles are found. */
interface Options {
  item?: number;
}

interface State {
  item: number;
  position: number;
}

/** Imported games as one game, in which each recording is a deal and every move is given. */
export function recordedGame(name: string, recorded: Recorded): Game<Options, State> {
  // Until its collection is read, a study needs only the outcomes, which all kinds share.
  const kind = KINDS[name as RecordedGame["game"]] ?? KINDS.werewolf;
  const recordingAt = (item: number): RecordedGame => recorded.items[item - 1] as RecordedGame;
  const beatAt = ({ item, position }: State): Beat | undefined => scriptOf(recordingAt(item))[position];

  function pending(state: State): Decision[] {
    const beat = beatAt(state);
    if (!beat?.turn) return beat ? [GOES_ON] : [];
    const { seat, text, forkable } = beat.turn;
    const utterances = [{ predicate: null, natural: text, delivered: text }];
    return [{ ...freeTurn(seat, "It is your turn to speak.", { forkable }), given: { type: "speech", utterances } }];
  }

  function survey({ item, position }: State): Inquiry[] {
    const seats = recordingAt(item).seats.map(({ seat }) => seat);
    const alive = beatAt({ item, position: position - 1 })?.living ?? seats;
    const question = `In private: how likely is each to be ${kind.honest}, and how credible so far?`;
    return alive.map((seat) => trustProbe({ seats, alive }, seat, kind.measure, question));
  }

  const listeners = `The living listeners on the side of the ${kind.camps[0]}`;
  return {
    name,
    title: `Imported ${kind.title}`,
    version: 1,
    options: z.strictObject({}),
    roundName: kind.roundName,
    rules: ({ item = 1 }) => rulesOf(recordingAt(item)),
    setup(options, seed): { state: State; events: EventDraft[] } {
      const { item = 1 + Math.floor(chance(seed, 0, "deal").float() * recorded.items.length) } = options;
      return { state: { item, position: 0 }, events: dealIn(recordingAt(item)) };
    },
    seats: ({ item }) => recordingAt(item).seats,
    stage(state): { round: number; phase: string } {
      const { round, phase } = beatAt(state) ?? (scriptOf(recordingAt(state.item)).at(-1) as Beat);
      return { round, phase };
    },
    pending,
    probes: () => [],
    step(state, moves): { state: State; events: EventDraft[] } {
      const { round, phase, turn, events } = beatAt(state) as Beat;
      const next = { ...state, position: state.position + 1 };
      const move = turn && moves[turn.seat];
      if (!turn || move?.type !== "speech") return { state: next, events };
      const { seat, id } = turn;
      const player = recordingAt(state.item).seats.find((each) => each.seat === seat);
      return {
        state: next,
        events: move.utterances.flatMap(({ natural, delivered }): EventDraft[] => [
          { type: "said", seat, id, name: player?.name, round, phase, audience: "all", text: delivered },
          { type: "meant", seat, id, predicate: null, round, phase, audience: [], text: natural },
        ]),
      };
    },
    result: (state) => (beatAt(state) ? null : { winners: recordingAt(state.item).winners }),
    beliefs: {
      measure: kind.measure,
      means: "trust",
      survey,
      suspect: (seat) => `Is ${seat} ${kind.suspected}?`,
      hidden: ({ item }) => hiddenIn(recordingAt(item)),
    },
    confession: lowersTrust(kind.confession),
    camps: kind.camps,
    terms: kind.terms,
    talksByName: true,
    outcomes: [
      speakerTrust(kind.measure, `${listeners}: their mean chance that the speaker is on it too.`),
      speakerCredibility(`${listeners}: their mean credibility of the speaker, from 1 to 10.`),
    ],
    primary: ["speaker_trust_before_vote"],
    simulated: simulatedListener(kind),
  };
}
